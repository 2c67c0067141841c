import { CircleCheck, CircleDashed, CircleDot, CircleHelp, CircleSlash, Hand, Send, TriangleAlert } from "lucide-react";
import { Badge } from "@/components/platform/ui/badge";
import type { Filed } from "@/lib/issues/issue";
import type { DraftView } from "./queries";

const LOOKS = {
  draft: { label: "Draft", icon: CircleDashed, tone: "accent" },
  failed: { label: "Not sent", icon: TriangleAlert, tone: "danger" },
  sending: { label: "Sending", icon: Send, tone: "accent" },
  unknown: { label: "Not confirmed", icon: CircleHelp, tone: "warning" },
  by_hand: { label: "Being sent by hand", icon: Hand, tone: "warning" },
  submitted: { label: "Submitted", icon: CircleCheck, tone: "success" },
  open: { label: "Open", icon: CircleDot, tone: "success" },
  closed: { label: "Closed", icon: CircleCheck, tone: "neutral" },
  discarded: { label: "Discarded", icon: CircleSlash, tone: "neutral" },
} as const;

export function StageBadge({ stage, filed }: { stage: DraftView["stage"]; filed: Pick<Filed, "state"> | null }) {
  const { label, icon, tone } = LOOKS[filed?.state ?? stage];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
