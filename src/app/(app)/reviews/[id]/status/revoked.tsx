import { useQuery } from "@tanstack/react-query";
import { ShieldOff } from "lucide-react";
import { trpc } from "@/components/platform/data/trpc";
import "@/components/tasks/task-detail";
import { isApprovedBy } from "@/lib/tasks/approval";
import { Line } from "./line";

/** Warns when a plan's review is still approved, but its task has lost that approval. */
export default function Revoked({ reviewId, taskId }: { reviewId: string; taskId: string }) {
  const { data: task } = useQuery(trpc.task.get.queryOptions({ id: taskId }));
  // If the task still waits for this review, it was fetched before the decision.
  if (!task || task.review?.id === reviewId || task.file || isApprovedBy(task, reviewId)) return null;
  return (
    <Line icon={ShieldOff} tone="warning" title="The approval is no longer valid">
      Its task has since been moved back, replanned or closed.
    </Line>
  );
}
