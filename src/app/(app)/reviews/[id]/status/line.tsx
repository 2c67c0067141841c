import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_TEXT, type Tone } from "@/components/platform/ui/tone";

const NOT_IN_BRIEF = "group-data-brief/summary:hidden";

type LineProps = {
  icon: LucideIcon;
  tone?: Tone;
  title: ReactNode;
  /** Stands for a title that would make a closed `Summary` taller than the first screen drew it. */
  briefTitle?: string | false;
  action?: ReactNode;
  /** How much of it a closed `Summary` shows. */
  inBrief?: "nothing" | "title" | "all";
  children?: ReactNode;
};

/** One line of a review's status. */
export function Line({
  icon: Icon,
  tone = "neutral",
  title,
  briefTitle,
  action,
  inBrief = "title",
  children,
}: LineProps) {
  return (
    <div
      className={clsx("flex gap-2.5 text-sm group-data-brief/summary:gap-1.5", inBrief === "nothing" && NOT_IN_BRIEF)}
    >
      <Icon className={clsx("mt-0.5", TONE_TEXT[tone])} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <div className="flex items-start justify-between gap-2">
          {briefTitle && <p className="hidden font-medium group-data-brief/summary:block">{briefTitle}</p>}
          <p className={clsx("min-w-0 font-medium", briefTitle && NOT_IN_BRIEF)}>{title}</p>
          {action && <div className={clsx("-my-1 touch:-my-2.5 empty:hidden", NOT_IN_BRIEF)}>{action}</div>}
        </div>
        {children && <p className={clsx("text-pretty text-muted", inBrief !== "all" && NOT_IN_BRIEF)}>{children}</p>}
      </div>
    </div>
  );
}
