import { Eraser } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import type { ReviewDetail } from "@/components/data/hooks";
import { usePeople } from "@/components/project/people";
import { Button } from "@/components/ui/button";

const EraseDialog = lazy(() => import("./erase-dialog"));

export function EraseButton({ review }: { review: ReviewDetail }) {
  const [isOpen, setIsOpen] = useState(false);
  if (usePeople().me.role !== "owner") return null;
  const label = "Erase text";
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        icon={Eraser}
        aria-label={label}
        title={label}
        className="absolute -top-1.5 touch:-top-3 -right-2 touch:-right-3.5 print:hidden"
        onClick={() => setIsOpen(true)}
      />
      <Suspense>{isOpen && <EraseDialog review={review} onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  );
}
