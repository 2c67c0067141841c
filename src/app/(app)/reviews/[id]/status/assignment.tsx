import { useMutation } from "@tanstack/react-query";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Dialog } from "@/components/platform/ui/dialog";
import { Menu, MenuItem, MenuSeparator } from "@/components/platform/ui/menu";
import { ErrorNotice } from "@/components/platform/ui/notice";
import type { ReviewDetail } from "@/components/reviews/queries";
import { waitsFor } from "@/lib/reviews/standing";
import { useWriteOptions } from "../review-data";
import { useLostResponse } from "../use-lost-response";

/** Lists only people whose approval would count. Hidden when there is nobody to choose between. */
export function Assignment({ review }: { review: ReviewDetail }) {
  const { me, members, mayWrite } = usePeople();
  const { id, assigneeId } = review;
  const assigning = useMutation(trpc.review.assign.mutationOptions(useWriteOptions(id)));
  const { mutate, reset } = assigning;
  const error = useLostResponse(assigning, (asked) => asked.assigneeId === assigneeId);
  const candidates = members.filter((member) => waitsFor(review, member));
  if (!mayWrite || (candidates.length < 2 && !assigneeId)) return null;
  const item = (userId: string | null, label: string) => (
    <MenuItem key={userId} checked={userId === assigneeId} onSelect={() => mutate({ id, assigneeId: userId })}>
      {label}
    </MenuItem>
  );
  return (
    <>
      <Menu
        label="Assignee"
        trigger={(props) => (
          <Button size="sm" variant="ghost" className="-mr-2 text-accent!" {...props}>
            Assign
          </Button>
        )}
      >
        {waitsFor(review, me) && item(me.id, "Claim it myself")}
        {candidates.map((member) => member.id !== me.id && item(member.id, member.name))}
        <MenuSeparator />
        {item(null, "Nobody")}
      </Menu>
      {error && (
        <Dialog title="Not assigned" onClose={reset}>
          <ErrorNotice error={error} />
        </Dialog>
      )}
    </>
  );
}
