import type { MouseEvent } from "react";
import { Dialog } from "@/components/platform/ui/dialog";
import { AccountMenu } from "./account-menu";
import type { OverlayProps } from "./overlays";
import { ProjectNav } from "./project-nav";

export default function PhoneMenu({ onClose }: OverlayProps) {
  const closeAfterLink = ({ target }: MouseEvent) => (target as Element).closest("a") && onClose();
  return (
    <Dialog title="Menu" onClose={onClose}>
      <div className="-mx-2" onClickCapture={closeAfterLink}>
        <ProjectNav />
        <hr className="my-2" />
        <AccountMenu />
      </div>
    </Dialog>
  );
}
