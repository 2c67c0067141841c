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
import { Badge } from "@/components/platform/ui/badge";
import { KIND_TRAITS, type KindName } from "@/lib/reviews/kinds/traits";
import type { Application, ReviewState } from "@/lib/reviews/review";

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

/** A state's icon and tone, with the word that fits this kind: a question is answered, not approved. */
export function lookOf(state: ReviewState, kind?: KindName) {
  const word = kind && KIND_TRAITS[kind].outcomes?.[state];
  return { ...REVIEW_STATES[state], label: word ?? REVIEW_STATES[state].label };
}

type StatusBadgeProps = { state: ReviewState; kind?: KindName; application?: Application };

export function StatusBadge({ state, kind, application }: StatusBadgeProps) {
  const { label, icon, tone } = application ? APPLICATION_STATES[application.state] : lookOf(state, kind);
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
