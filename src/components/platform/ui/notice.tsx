import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_FILL, TONE_TEXT, type Tone } from "./tone";

const ICONS = { neutral: Info, accent: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

type NoticeProps = {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
};

export function Notice({
  tone = "neutral",
  icon: Icon = ICONS[tone],
  title,
  action,
  className,
  children,
}: NoticeProps) {
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx(
        "flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg px-3 py-2.5 text-sm",
        TONE_FILL[tone],
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon className={clsx("mt-0.5", TONE_TEXT[tone])} />
        <div className="wrap-anywhere min-w-0">
          {title && <p className="font-semibold">{title}</p>}
          {children}
        </div>
      </div>
      {action && <div className="ml-auto flex flex-wrap gap-2 empty:hidden">{action}</div>}
    </div>
  );
}

/** The message of a failed query or mutation, or nothing. */
export function ErrorNotice({ error, className }: { error: { message: string } | null; className?: string }) {
  return (
    error && (
      <Notice tone="danger" className={className}>
        {error.message}
      </Notice>
    )
  );
}
