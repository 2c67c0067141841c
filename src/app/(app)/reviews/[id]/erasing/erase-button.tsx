import { Eraser } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import type { ReviewDetail } from "@/components/reviews/queries";

const EraseDialog = lazy(() => import("./erase-dialog"));

export function EraseButton({ review }: { review: ReviewDetail }) {
  const [isOpen, setIsOpen] = useState(false);
  if (usePeople().me.role !== "owner") return null;

  return (
    <>
      <button
        type="button"
        className="mt-1.5 touch:mt-0 ml-21 flex items-center gap-1.5 touch:py-3 text-faint text-sm hover:text-danger print:hidden"
        onClick={() => setIsOpen(true)}
      >
        <Eraser className="size-3.5" /> Erase text
      </button>
      <Suspense>{isOpen && <EraseDialog review={review} onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  );
}
