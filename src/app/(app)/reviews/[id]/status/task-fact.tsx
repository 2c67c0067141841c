import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { Fact } from "@/components/platform/ui/fact";
import { Link } from "@/components/platform/ui/link";
import { dialogOnDemand } from "@/components/platform/ui/on-demand";
import type { ReviewDetail } from "@/components/reviews/queries";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";

const AttachDialog = dialogOnDemand(() => import("./attach-dialog"));

export const LINK = "underline decoration-line-strong underline-offset-2 hover:decoration-ink";

export function TaskFact({ review, taskId }: { review: ReviewDetail; taskId: string }) {
  const { projectId, kind, state } = review;
  const [isAttaching, setAttaching] = useState(false);
  const task = useQuery(trpc.task.list.queryOptions({ projectId, ids: [taskId] })).data?.items[0];
  const mayAttach = usePeople().me.role !== "viewer" && KIND_TRAITS[kind].opensTask && state === "pending";
  return (
    <Fact label="Task">
      <p className="min-h-lh truncate">
        {task && `#${task.number} `}
        <bdi>{task?.title}</bdi>
      </p>
      <p className="flex flex-wrap gap-x-3">
        <Link href={`/tasks/${taskId}`} className={LINK}>
          Open the task
        </Link>
        {mayAttach && (
          <button type="button" className={LINK} onClick={() => setAttaching(true)}>
            Attach to another
          </button>
        )}
      </p>
      {isAttaching && <AttachDialog review={review} onClose={() => setAttaching(false)} />}
    </Fact>
  );
}
