import { useQuery } from "@tanstack/react-query";
import { ShieldOff } from "lucide-react";
import { trpc } from "@/components/platform/data/trpc";
import "@/components/tasks/task-detail";
import { isApprovedBy } from "@/lib/tasks/approval";
import { Line } from "./line";

/** An approval that the agent has received stays on record, but its task can lose it. */
export default function Revoked({ reviewId, taskId }: { reviewId: string; taskId: string }) {
  const { data: task } = useQuery(trpc.task.get.queryOptions({ id: taskId }));
  // A task that still waits for this review was read before the decision.
  if (!task || task.review?.id === reviewId || task.file || isApprovedBy(task, reviewId)) return null;
  return (
    <Line icon={ShieldOff} tone="warning" title="The approval is no longer valid">
      Its task has since been moved back, replanned or closed.
    </Line>
  );
}
