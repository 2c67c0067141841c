import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";

type LineProps = { icon: LucideIcon; tone?: Tone; title: ReactNode; action?: ReactNode; children?: ReactNode };

/** One fact about where the review stands. */
export function Line({ icon: Icon, tone = "neutral", title, action, children }: LineProps) {
  return (
    <div className="flex gap-2.5 text-sm">
      <Icon className={clsx("mt-0.5", TONE_TEXT[tone])} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{title}</p>
        {children && <p className="text-muted">{children}</p>}
      </div>
      {action}
    </div>
  );
}
