import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Outputs } from "@/components/data/trpc";
import { printable } from "@/lib/task/describe";

type Hunk = NonNullable<Outputs["harness"]["lastCommit"][number]["hunks"]>[number];

const FILLS: Record<string, string> = { "+": "bg-success-soft", "-": "bg-danger-soft" };
const NUMBER = "w-9 shrink-0 select-none pr-2 text-right text-faint";

function HunkLines({ hunk }: { hunk: Hunk }) {
  let [before, after] = [hunk.oldStart, hunk.newStart];
  return (
    <div className="py-1">
      {hunk.lines
        .filter((line) => !line.startsWith("\\"))
        .map((line) => {
          const sign = line.charAt(0);
          const numbers = [sign !== "+" && before++, sign !== "-" && after++];
          return (
            <div key={numbers.join()} className={clsx("flex", FILLS[sign])}>
              <span className={clsx(NUMBER, "max-md:hidden")}>{numbers[0]}</span>
              <span className={NUMBER}>{numbers[1]}</span>
              <span className="w-4 shrink-0 select-none">{sign}</span>
              <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-3">{printable(line.slice(1))}</span>
            </div>
          );
        })}
    </div>
  );
}

/** One file's unified diff, under a heading that folds it. */
export function Hunks({
  hunks,
  isOpenAtFirst,
  children,
}: {
  hunks: Hunk[] | null;
  isOpenAtFirst: boolean;
  children: ReactNode;
}) {
  const [isOpen, setIsOpen] = useState(isOpenAtFirst);
  const count = (sign: string) =>
    (hunks ?? []).flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length;
  const note = hunks
    ? hunks.length === 0 && "Only its mode or its line endings changed."
    : "This change is too large to show, or is not shared text.";
  return (
    <details
      open={isOpen}
      onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}
      className="group overflow-hidden rounded-xl border shadow-control"
    >
      <summary className="flex items-center gap-2 bg-subtle px-3 py-2.5 -outline-offset-2 group-open:border-b">
        <ChevronRight className="text-faint group-open:rotate-90" />
        {children}
        <span className="font-mono text-success text-xs">+{count("+")}</span>
        <span className="font-mono text-danger text-xs">−{count("-")}</span>
      </summary>
      {note && <p className="px-4 py-3 text-muted text-sm">{note}</p>}
      <div className="divide-y divide-dashed font-mono text-xs leading-5">
        {isOpen && hunks?.map((hunk) => <HunkLines key={hunk.newStart} hunk={hunk} />)}
      </div>
    </details>
  );
}
