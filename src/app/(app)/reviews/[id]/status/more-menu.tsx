import { Ellipsis, Eraser } from "lucide-react";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { Button } from "@/components/platform/ui/button";
import { Menu, MenuItem } from "@/components/platform/ui/menu";
import { dialogOnDemand } from "@/components/platform/ui/on-demand";
import type { ReviewDetail } from "@/components/reviews/queries";

const EraseDialog = dialogOnDemand(() => import("../erasing/erase-dialog"));

/** What an owner rarely needs to do to a review. */
export function MoreMenu({ review }: { review: ReviewDetail }) {
  const [isErasing, setErasing] = useState(false);
  if (usePeople().me.role !== "owner") return null;
  return (
    <>
      <Menu
        label="More actions"
        trigger={(props) => (
          <Button
            variant="ghost"
            size="icon"
            icon={Ellipsis}
            aria-label="More actions"
            className="-mt-1.5 touch:-mt-3 -mr-2 print:hidden"
            {...props}
          />
        )}
      >
        <MenuItem icon={Eraser} danger onSelect={() => setErasing(true)}>
          Erase text
        </MenuItem>
      </Menu>
      {isErasing && <EraseDialog review={review} onClose={() => setErasing(false)} />}
    </>
  );
}
