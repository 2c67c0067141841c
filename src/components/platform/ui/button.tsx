"use client";

import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import { type ComponentProps, useId } from "react";
import { type ButtonLook, buttonClass } from "./button-class";
import { Link } from "./link";
import { Popover } from "./popover";

type Look = ButtonLook & { icon?: LucideIcon };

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
