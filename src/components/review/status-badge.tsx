import { CircleCheck, CircleDashed, CircleSlash, CircleX, Undo2 } from "lucide-react";
import { Badge } from "@/components/ui/badge";

export const REVIEW_STATES = {
  pending: { label: "Pending", icon: CircleDashed, tone: "accent" },
  approved: { label: "Approved", icon: CircleCheck, tone: "success" },
  change_requested: { label: "Changes requested", icon: Undo2, tone: "warning" },
  rejected: { label: "Rejected", icon: CircleX, tone: "danger" },
  withdrawn: { label: "Withdrawn", icon: CircleSlash, tone: "neutral" },
} as const;

export function StatusBadge({ state }: { state: keyof typeof REVIEW_STATES }) {
  const { label, icon, tone } = REVIEW_STATES[state];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
