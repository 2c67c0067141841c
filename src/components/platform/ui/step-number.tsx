import clsx from "clsx";
import { Check } from "lucide-react";

export function StepNumber({ number, done }: { number: number; done?: boolean }) {
  return (
    <span
      className={clsx(
        "flex size-6 shrink-0 items-center justify-center rounded-full font-semibold text-xs",
        done ? "bg-success-soft text-success" : "bg-accent-soft text-accent",
      )}
    >
      {done ? <Check /> : number}
    </span>
  );
}
