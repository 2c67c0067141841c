import { ShieldAlert } from "lucide-react";
import { Badge } from "@/components/platform/ui/badge";
import type { Risk } from "@/lib/platform/validation/risk";

export const RISK_LABELS: Record<Risk, string> = { low: "Low", medium: "Medium", high: "High", critical: "Critical" };

const TONES = { medium: "neutral", high: "warning", critical: "danger" } as const;

/** Low risk is the ordinary case, and gets no badge. */
export function RiskBadge({ risk }: { risk: Risk }) {
  if (risk === "low") return null;
  return (
    <Badge tone={TONES[risk]} icon={ShieldAlert}>
      {RISK_LABELS[risk]} risk
    </Badge>
  );
}
