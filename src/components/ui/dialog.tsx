"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Button } from "./button";

type ModalProps = { label: string; onClose: () => void; className?: string; children: ReactNode };

/** A bare native modal, open for as long as it is mounted. Mark the control to start on with `data-autofocus`. */
export function Modal({ label, onClose, className, children }: ModalProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    // Closing before removal is what gives the focus back to the opener.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-label={label}
      onClose={(event) => {
        if (event.target === ref.current && !ref.current.open) onClose();
      }}
      onMouseDown={(event) => {
        if (event.target === ref.current) onClose();
      }}
      className={clsx(
        "flex-col border-line-strong bg-raised text-ink shadow-overlay backdrop:bg-scrim open:flex",
        className,
      )}
    >
      {children}
    </dialog>
  );
}

type DialogProps = { title: string; description?: ReactNode; onClose: () => void; wide?: boolean; children: ReactNode };

/** A titled dialog, and a bottom sheet on phones. Render it to open it: `{open && <Dialog ... />}`. */
export function Dialog({ title, description, onClose, wide, children }: DialogProps) {
  return (
    <Modal
      label={title}
      onClose={onClose}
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
