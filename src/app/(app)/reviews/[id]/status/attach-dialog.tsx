import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Choices } from "@/components/platform/ui/choices";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { SearchInput } from "@/components/platform/ui/search-input";
import type { ReviewDetail } from "@/components/reviews/queries";
import { isAtLeast } from "@/lib/platform/validation/risk";
import { currentVersion } from "@/lib/reviews/review";
import { numberedTitle } from "@/lib/tasks/number";
import { useWriteOptions } from "../review-data";
import { useLostResponse } from "../use-lost-response";

const OWN_TASK = "own";

type AttachProps = { review: ReviewDetail; onClose: () => void };

export default function AttachDialog({ review, onClose }: AttachProps) {
  const { id, ownerId } = review;
  const { nameOf } = usePeople();
  const [search, setSearch] = useState("");
  const [picked, setPicked] = useState<string | null>(null);
  const { data, error } = useQuery({
    ...trpc.review.attachable.queryOptions({ id, search }),
    placeholderData: keepPreviousData,
  });
  const attach = useMutation(trpc.review.attach.mutationOptions({ ...useWriteOptions(id), onSuccess: onClose }));
  const [formerId] = useState(review.taskId);
  const hasMoved = ({ taskId }: { taskId: string | null }) =>
    taskId ? taskId === review.taskId : review.taskId !== formerId;
  const failure = useLostResponse(attach, hasMoved, onClose);
  const options = Object.fromEntries([
    ...(data?.items ?? []).map(({ assigneeId, risk, ...task }) => {
      const passes =
        assigneeId && assigneeId !== ownerId && `It passes from ${nameOf(assigneeId)} to ${nameOf(ownerId)}.`;
      const raises =
        !isAtLeast(currentVersion(review).risk, risk) && `The plan becomes ${risk} risk, and may need more approvals.`;
      return [task.id, { label: numberedTitle(task), description: [passes, raises].filter(Boolean).join(" ") }];
    }),
    ...(data?.isDuplicate === false
      ? [[OWN_TASK, { label: "A new task", description: "It takes the plan’s title." }]]
      : []),
  ]);
  const chosen = picked && picked in options ? picked : null;
  const fate = data?.isDuplicate ? "will be archived as a duplicate" : "will stay open, with no plan";
  return (
    <Dialog title="Attach the plan to a task" description={data && `Its present task ${fate}.`} onClose={onClose} wide>
      <SearchInput
        label="Find a task"
        placeholder="Title or number"
        query={search}
        onSearch={setSearch}
        className="mb-3"
      />
      <Form onSubmit={() => chosen && attach.mutate({ id, taskId: chosen === OWN_TASK ? null : chosen })}>
        {data?.items.length === 0 && (
          <p className="text-muted">No open task without a plan {search ? "matches" : "is left in this project"}.</p>
        )}
        {Object.keys(options).length > 0 && (
          <Choices label="Tasks without a plan" options={options} value={chosen} onChange={setPicked} />
        )}
        {data?.hasMore && <p className="text-faint text-sm">There are more. Search to find one.</p>}
        <ErrorNotice error={failure ?? error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabledReason={!chosen && "Choose a task first."}
            busy={attach.isPending}
          >
            Attach
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
