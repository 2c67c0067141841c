"use client";

import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import { type ComponentProps, useId } from "react";
import { Link } from "./link";
import { Popover } from "./popover";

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

type Look = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES; icon?: LucideIcon };

function buttonClass({ variant = "secondary", size = "md" }: Look, className?: string) {
  return clsx(
    "inline-flex shrink-0 select-none items-center justify-center whitespace-nowrap rounded-md border font-medium",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export type ButtonProps = Omit<ComponentProps<"button">, "disabled"> &
  Look & {
    /** Shows a spinner and ignores presses, keeping the focus. */
    busy?: boolean;
    /** Disables the button. Hovering or pressing it shows this reason. */
    disabledReason?: string | false | null;
  };

export function Button({
  variant,
  size,
  icon: Icon,
  busy,
  disabledReason,
  className,
  children,
  ...props
}: ButtonProps) {
  const reasonId = useId();
  const inert = (busy || disabledReason) && ({ type: "button", "aria-disabled": true, onClick: undefined } as const);
  const explained = disabledReason && { title: disabledReason, popoverTarget: reasonId, "aria-describedby": reasonId };
  return (
    <>
      <button
        type="button"
        {...props}
        {...inert}
        {...explained}
        aria-busy={busy || undefined}
        className={clsx(buttonClass({ variant, size }, className), disabledReason && "cursor-not-allowed opacity-50")}
      >
        {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
        {children}
      </button>
      {disabledReason && (
        <Popover id={reasonId} role="tooltip" className="px-3 py-2">
          {disabledReason}
        </Popover>
      )}
    </>
  );
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...props
}: ComponentProps<typeof Link> & Look) {
  return (
    <Link className={buttonClass({ variant, size }, className)} {...props}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
