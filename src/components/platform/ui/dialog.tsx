"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { aboveKeyboard } from "./above-keyboard";
import { Button } from "./button";

type ModalProps = {
  label: string;
  onClose: () => void;
  /** Called on a click outside the dialog. Return true to keep the dialog open. */
  staysOpen?: (dialog: HTMLDialogElement) => boolean;
  className?: string;
  children: ReactNode;
};

/** A bare native modal, open for as long as it is mounted. Mark the control to start on with `data-autofocus`. */
export function Modal({ label, onClose, staysOpen, className, children }: ModalProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    // iOS makes mouse events of a tap only on what listens for them itself, and React listens on the document.
    dialog?.addEventListener("click", () => {});
    // Closing before removal is what gives the focus back to the opener.
    return () => dialog?.close();
  }, []);
  useLayoutEffect(() => aboveKeyboard(ref.current), []);
  return (
    <dialog
      ref={ref}
      aria-label={label}
      onClose={(event) => {
        if (event.target === ref.current && !ref.current.open) onClose();
      }}
      onMouseDown={(event) => {
        if (event.target !== ref.current) return;
        // Otherwise the press would take the focus from the field that is being typed in.
        if (staysOpen?.(event.currentTarget)) event.preventDefault();
        else onClose();
      }}
      className={clsx("flex-col border-line-strong bg-raised text-ink shadow-overlay open:flex", className)}
    >
      {children}
    </dialog>
  );
}

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=hidden])";

/** Whether closing would lose typed text or a pending request's result. */
const holdsWork = (dialog: HTMLDialogElement) =>
  dialog.querySelector("button[aria-busy]") !== null ||
  [...dialog.querySelectorAll<HTMLInputElement>(TEXT_FIELDS)].some(({ value }) => value !== "");

type DialogProps = {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  wide?: boolean;
  /** It shows something that cannot be shown again, so a press outside does not close it. */
  isShownOnce?: boolean;
  children: ReactNode;
};

/** A titled dialog, and a bottom sheet on phones. Render it to open it: `{open && <Dialog ... />}`. */
export function Dialog({ title, description, onClose, wide, isShownOnce, children }: DialogProps) {
  return (
    <Modal
      label={title}
      onClose={onClose}
      staysOpen={(dialog) => isShownOnce || holdsWork(dialog)}
      className={clsx(
        "mx-auto mt-auto max-h-[88dvh] w-full max-w-none animate-sheet rounded-t-2xl border-t",
        "sm:mt-[12vh] sm:mb-auto sm:max-h-[76vh] sm:animate-enter sm:rounded-xl sm:border",
        wide ? "sm:max-w-2xl" : "sm:max-w-md",
      )}
    >
      <div className="flex items-center justify-between gap-3 pt-3 pr-3 pl-5">
        <h2 className="wrap-anywhere min-w-0 font-semibold text-lg tracking-tight">{title}</h2>
        <Button variant="ghost" size="icon" icon={X} aria-label="Close" onClick={onClose} />
      </div>
      <div className="overflow-y-auto overscroll-contain px-5 pt-1 pb-[max(1.25rem,env(safe-area-inset-bottom))]">
        {description && <p className="wrap-anywhere text-muted">{description}</p>}
        <div className="mt-3">{children}</div>
      </div>
    </Modal>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="mt-5 flex flex-col-reverse gap-2 sm:flex-row sm:justify-end">{children}</div>;
}
