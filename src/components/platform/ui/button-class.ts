// Separate from `Button` for the error and not-found pages: every page loads their imports a second time.
import clsx from "clsx";

const VARIANTS = {
  primary: "border-transparent bg-accent-solid text-on-accent shadow-control hover:brightness-110",
  secondary: "border-line-strong bg-raised text-ink shadow-control hover:bg-hover",
  ghost: "border-transparent text-muted hover:bg-hover hover:text-ink",
  danger: "border-line-strong bg-raised text-danger shadow-control hover:border-danger/50 hover:bg-danger-soft",
};

const SIZES = {
  sm: "h-7 gap-1.5 px-2 text-sm touch:h-10 touch:px-3",
  md: "h-8 gap-1.5 px-3 text-sm touch:h-11 touch:text-base",
  lg: "h-10 gap-2 px-4 text-base touch:h-11",
  /** For an icon alone; give the button an `aria-label`. */
  icon: "size-8 touch:size-11",
};

export type ButtonLook = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES };

export function buttonClass({ variant = "secondary", size = "md" }: ButtonLook, className?: string) {
  return clsx(
    "inline-flex shrink-0 select-none items-center justify-center whitespace-nowrap rounded-md border font-medium",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}
