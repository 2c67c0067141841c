"use client";

import clsx from "clsx";
import { Check, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId } from "react";
import { Link } from "./link";
import { Popover } from "./popover";

const itemsOf = (menu: HTMLElement) => [...menu.querySelectorAll<HTMLElement>("[role^=menuitem]")];

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  if (event.key === "Tab") return event.currentTarget.hidePopover();
  const items = itemsOf(event.currentTarget);
  const current = items.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (current + 1) % items.length, ArrowUp: current - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}

type MenuProps = {
  label: string;
  /** Spread the given props on a button: `trigger={(props) => <Button {...props}>More</Button>}`. */
  trigger: (props: { popoverTarget: string; "aria-haspopup": "menu" }) => ReactNode;
  children: ReactNode;
};

export function Menu({ label, trigger, children }: MenuProps) {
  const id = useId();
  return (
    <>
      {trigger({ popoverTarget: id, "aria-haspopup": "menu" })}
      <Popover
        id={id}
        role="menu"
        aria-label={label}
        className="min-w-48 p-1"
        onToggle={(event) => event.newState === "open" && itemsOf(event.currentTarget)[0]?.focus()}
        onKeyDown={moveFocus}
        onClick={(event) => event.currentTarget.hidePopover()}
      >
        {children}
      </Popover>
    </>
  );
}

type MenuItemProps = {
  icon?: LucideIcon;
  /** Makes the item one of a set of choices. */
  checked?: boolean;
  danger?: boolean;
  children: ReactNode;
} & ({ href: string } | { onSelect: () => void });

export function MenuItem({ icon: Icon, checked, danger, children, ...action }: MenuItemProps) {
  const props = {
    role: checked === undefined ? "menuitem" : "menuitemradio",
    "aria-checked": checked,
    tabIndex: -1,
    className: clsx(
      "flex h-8 touch:h-11 w-full items-center gap-2 rounded-md px-2 text-left touch:text-base outline-none hover:bg-hover focus-visible:bg-hover",
      danger && "text-danger",
    ),
    children: (
      <>
        {Icon && <Icon className={danger ? undefined : "text-faint"} />}
        <span className="flex-1 truncate">{children}</span>
        {checked && <Check className="text-accent" />}
      </>
    ),
  };
  return "href" in action ? (
    <Link href={action.href} {...props} />
  ) : (
    <button type="button" onClick={action.onSelect} {...props} />
  );
}

export function MenuSeparator() {
  return <hr className="-mx-1 my-1" />;
}
