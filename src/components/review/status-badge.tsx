import {
  CircleCheck,
  CircleDashed,
  CircleSlash,
  CircleX,
  Clock,
  GitCommitHorizontal,
  TriangleAlert,
  Undo2,
} from "lucide-react";
import { Badge } from "@/components/ui/badge";
import type { Application } from "@/lib/changes/application";

export const REVIEW_STATES = {
  pending: { label: "Pending", icon: CircleDashed, tone: "accent" },
  approved: { label: "Approved", icon: CircleCheck, tone: "success" },
  change_requested: { label: "Changes requested", icon: Undo2, tone: "warning" },
  rejected: { label: "Rejected", icon: CircleX, tone: "danger" },
  withdrawn: { label: "Withdrawn", icon: CircleSlash, tone: "neutral" },
} as const;

const APPLICATION_STATES = {
  queued: { label: "Waiting to apply", icon: Clock, tone: "warning" },
  started: { label: "Applying", icon: Clock, tone: "accent" },
  applied: { label: "Applied", icon: GitCommitHorizontal, tone: "success" },
  failed: { label: "Not applied", icon: TriangleAlert, tone: "danger" },
  conflict: { label: "Conflict", icon: TriangleAlert, tone: "danger" },
} as const;

export function StatusBadge({ state, application }: { state: keyof typeof REVIEW_STATES; application?: Application }) {
  const { label, icon, tone } = application ? APPLICATION_STATES[application.state] : REVIEW_STATES[state];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
