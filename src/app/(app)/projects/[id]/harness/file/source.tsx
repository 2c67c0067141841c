import clsx from "clsx";
import { useMemo } from "react";
import { TONE_FILL } from "@/components/platform/ui/tone";
import { SEVERITY_LOOKS } from "@/components/reviews/finding-row";
import { normalize } from "@/lib/platform/markdown/source";
import { printable } from "@/lib/platform/text/printable";
import type { Finding } from "@/lib/platform/validation/finding";
import type { Text } from "./content";

/** Lines are grouped, and the browser lays out a group only when it nears the viewport. */
const RUN = 200;

const bringIntoView = (line: HTMLElement | null) => line?.scrollIntoView({ block: "center" });

export function Source({
  text: { source, blocks },
  findings,
  line: chosen,
}: {
  text: Text;
  findings: Finding[];
  line: number;
}) {
  const lines = useMemo(() => normalize(source).replace(/\n$/, "").split("\n"), [source]);
  const starts = Array.from({ length: Math.ceil(lines.length / RUN) }, (_, run) => run * RUN);

  function row(words: string, number: number) {
    const isManaged = blocks.some(({ firstLine, lastLine }) => firstLine <= number && number <= lastLine);
    const finding = findings.find(({ location }) => location.line === number);
    const fill = finding ? TONE_FILL[SEVERITY_LOOKS[finding.severity].tone] : isManaged && "bg-accent-soft/50";
    return (
      <div
        key={number}
        ref={number === chosen ? bringIntoView : undefined}
        title={finding?.message ?? (isManaged ? "Managed block" : undefined)}
        aria-current={number === chosen || undefined}
        className={clsx(
          "flex border-l-2 -outline-offset-1 outline-accent aria-[current]:outline",
          isManaged ? "border-l-accent" : "border-l-transparent",
          fill,
        )}
      >
        <span className="w-11 shrink-0 select-none pr-3 text-right text-faint">{number}</span>
        <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-3">{printable(words)}</span>
      </div>
    );
  }
  return (
    <div className="py-2 font-mono text-xs leading-5">
      {starts.map((start) => (
        <div
          key={start}
          className={clsx(starts.length > 5 && "[contain-intrinsic-height:auto_4000px] [content-visibility:auto]")}
        >
          {lines.slice(start, start + RUN).map((words, index) => row(words, start + index + 1))}
        </div>
      ))}
    </div>
  );
}
