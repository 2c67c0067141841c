import clsx from "clsx";
import { CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { describeLocation, type Finding } from "@/lib/validation/finding";
import { TONE_TEXT } from "../ui/tone";

export const SEVERITY_LOOKS = {
  error: { icon: CircleX, tone: "danger", label: "Error" },
  warning: { icon: TriangleAlert, tone: "warning", label: "Warning" },
  info: { icon: Info, tone: "neutral", label: "Note" },
} as const;

export function FindingRow({ finding, action }: { finding: Finding; action?: ReactNode }) {
  const { severity, message, remedy, location, rule } = finding;
  const { icon: Icon, tone, label } = SEVERITY_LOOKS[severity];
  return (
    <li className="flex items-start gap-2.5 px-3 py-2 text-sm">
      <Icon role="img" aria-label={label} className={clsx("mt-0.5", TONE_TEXT[tone])} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p>
          {message} {remedy && <span className="text-muted">{remedy}</span>}
        </p>
        <p className="mt-0.5 flex flex-wrap items-baseline gap-x-2 text-faint text-xs">
          {location.quote && <code className="min-w-0 font-mono text-ink">{location.quote}</code>}
          {[describeLocation(location), rule].filter(Boolean).join(" · ")}
        </p>
      </div>
      {action}
    </li>
  );
}
