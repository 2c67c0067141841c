import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { TONE_FILL, TONE_TEXT, type Tone } from "./tone";

type BadgeProps = ComponentProps<"span"> & { tone?: Tone; icon?: LucideIcon };

export function Badge({ tone = "neutral", icon: Icon, className, children, ...props }: BadgeProps) {
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full px-2 font-medium text-xs",
        TONE_FILL[tone],
        TONE_TEXT[tone],
        className,
      )}
      {...props}
    >
      {Icon && <Icon className="-ml-0.5 size-3.5" />}
      {children}
    </span>
  );
}
