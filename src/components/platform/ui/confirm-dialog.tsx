import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { ErrorNotice } from "./notice";

type ConfirmDialogProps = {
  title: string;
  /** The button's text: a verb that names what happens. */
  action: string;
  variant?: "danger" | "primary";
  /** The request that confirming makes, if it makes one. */
  mutation?: { isPending: boolean; error: { message: string } | null };
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
};

/** Asks before something that cannot be undone. */
export function ConfirmDialog({
  title,
  action,
  variant = "danger",
  mutation,
  onConfirm,
  onClose,
  children,
}: ConfirmDialogProps) {
  return (
    <Dialog title={title} description={children} onClose={onClose}>
      <ErrorNotice error={mutation?.error ?? null} />
      <DialogActions>
        <Button onClick={onClose} data-autofocus>
          Cancel
        </Button>
        <Button variant={variant} busy={mutation?.isPending} onClick={onConfirm}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
