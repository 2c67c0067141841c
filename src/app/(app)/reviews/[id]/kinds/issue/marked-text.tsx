import clsx from "clsx";
import type { DraftView } from "@/components/issues/queries";
import { Revealed } from "@/components/platform/ui/revealed";

export type Finding = DraftView["findings"][number];

/**
 * Splits the text at the findings' edges. Each piece gets the innermost finding that covers it, so `findings` must be
 * sorted outermost first.
 */
function piecesOf(text: string, findings: Finding[]) {
  const owners = new Array<Finding | undefined>(text.length);
  for (const finding of findings) owners.fill(finding, finding.start, finding.end);
  const edges = [...new Set([0, ...findings.flatMap(({ start, end }) => [start, end]), text.length])].sort(
    (a, b) => a - b,
  );
  return edges
    .slice(0, -1)
    .map((start, at) => ({ start, text: text.slice(start, edges[at + 1]), finding: owners[start] }));
}

/** Raw text, since Markdown would hide comments and link targets. */
export function MarkedText({
  text,
  findings = [],
  className,
}: {
  text: string;
  findings?: Finding[];
  className?: string;
}) {
  return (
    <p className={clsx("wrap-anywhere whitespace-pre-wrap", className)}>
      {piecesOf(text, findings).map(({ start, text, finding }) =>
        finding ? (
          <mark
            key={start}
            title={finding.label}
            className={clsx(
              "rounded-sm box-decoration-clone px-0.5 text-ink underline decoration-2 underline-offset-4",
              finding.keptById
                ? "bg-hover decoration-line-strong decoration-dotted"
                : "bg-warning-soft decoration-warning",
            )}
          >
            <Revealed text={text} />
          </mark>
        ) : (
          <Revealed key={start} text={text} />
        ),
      )}
    </p>
  );
}
