import type { ReactNode } from "react";
import { Button } from "@/components/platform/ui/button";
import { CopyBlock } from "@/components/platform/ui/copy-button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";

type ShownOnceProps = { title: string; label: string; secret: string; onClose: () => void; children: ReactNode };

/** Shows a secret once. The server cannot show it again. */
export function ShownOnce({ title, label, secret, onClose, children }: ShownOnceProps) {
  return (
    <Dialog title={title} description="Copy it now: it is shown only once." onClose={onClose} isShownOnce>
      <CopyBlock label={label} text={secret} />
      <div className="mt-3 flex flex-col gap-3 text-muted text-sm">{children}</div>
      <DialogActions>
        {/* Ignore the second click of a double click on the button that created the secret. */}
        <Button variant="primary" onClick={({ detail }) => detail < 2 && onClose()}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
