import clsx from "clsx";
import { useState } from "react";

interface Series {
  name: string;
  values: number[];
  /** A text colour class, used for the bars. */
  colour: string;
}

type BarChartProps = {
  title: string;
  /** The period's figure, and what it means. */
  headline: string;
  summary: string;
  /** The name of the horizontal axis. */
  across: string;
  labels: string[];
  series: Series[];
  format?: (value: number) => string;
  /** The axis is marked in whole multiples of this. */
  unit?: number;
};

const HEIGHT = 150;
const TOP = 8;
const MAX_LABELS = 5;

/** Rounds the axis maximum up, so that its midpoint is a round number too. */
function ceilingOf(highest: number) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(highest, 1)));
  return ([2, 4, 6, 8].find((step) => step * magnitude >= highest) ?? 10) * magnitude;
}

/** Sized in percentages, so that the text does not shrink on a phone. The table gives the same numbers. */
export function BarChart({
  title,
  headline,
  summary,
  across,
  labels,
  series,
  format = String,
  unit = 1,
}: BarChartProps) {
  const [pointed, setPointed] = useState<number>();
  const ceiling = ceilingOf(Math.max(...series.flatMap(({ values }) => values)) / unit) * unit;
  const heightOf = (value: number) => (value > 0 ? Math.max(1.5, (value / ceiling) * HEIGHT) : 0);
  const slot = 100 / labels.length;
  const bar = (slot * 0.72) / series.length;
  const labelEvery = Math.ceil(labels.length / MAX_LABELS);
  return (
    <section aria-label={title} className="min-w-0 rounded-xl border p-4 shadow-control">
      <h2 className="font-medium text-muted text-sm">{title}</h2>
      <p className="flex flex-wrap items-baseline gap-x-2">
        <span className="font-semibold text-xl tabular-nums tracking-tight">{headline}</span>{" "}
        <span className="text-muted text-sm">{summary}</span>
      </p>
      <p aria-hidden="true" className="mt-3 flex h-4 justify-end gap-3 text-muted text-xs tabular-nums">
        {pointed !== undefined && <span className="font-medium text-ink">{labels[pointed]}</span>}
        {series.map(({ name, values, colour }) => (
          <span key={name} className="flex items-center gap-1.5">
            <span className={clsx("size-2 rounded-xs bg-current", colour)} />
            {name} {pointed !== undefined && format(values[pointed] ?? 0)}
          </span>
        ))}
      </p>
      <div className="mt-1 pr-3 pl-12">
        <svg
          role="img"
          aria-label={`${title}: ${headline} ${summary}`}
          height={TOP + HEIGHT + 22}
          className="w-full overflow-visible fill-faint text-xs"
          onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(undefined)}
        >
          {[0, 0.5, 1].map((share) => (
            <g key={share} transform={`translate(0 ${TOP + HEIGHT * (1 - share)})`}>
              <line x2="100%" className={share ? "stroke-line" : "stroke-line-strong"} />
              <text x={-8} dy="0.35em" textAnchor="end">
                {share ? format(ceiling * share) : 0}
              </text>
            </g>
          ))}
          {labels.map((label, index) => (
            <g key={label} onPointerEnter={() => setPointed(index)}>
              <rect
                x={`${index * slot}%`}
                y={TOP}
                width={`${slot}%`}
                height={HEIGHT}
                className={index === pointed ? "fill-ink/5" : "fill-transparent"}
              />
              {series.map(({ name, values, colour }, place) => (
                <rect
                  key={name}
                  x={`${(index + 0.14) * slot + place * bar}%`}
                  y={TOP + HEIGHT - heightOf(values[index] ?? 0)}
                  width={`${bar}%`}
                  height={heightOf(values[index] ?? 0)}
                  rx={1.5}
                  className={clsx("fill-current", colour)}
                />
              ))}
              {(labels.length - 1 - index) % labelEvery === 0 && (
                <text x={`${(index + 0.5) * slot}%`} y={TOP + HEIGHT + 17} textAnchor="middle">
                  {label}
                </text>
              )}
            </g>
          ))}
        </svg>
      </div>
      <details className="mt-2 text-sm">
        <summary className="w-fit py-1 touch:py-3 text-faint hover:text-ink">Show the numbers</summary>
        <table className="w-full text-right tabular-nums">
          <thead>
            <tr className="text-faint *:py-1 *:font-medium">
              <th className="text-left">{across}</th>
              {series.map(({ name }) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {labels.map((label, index) => (
              <tr key={label} className="border-t *:py-1">
                <th scope="row" className="text-left font-normal">
                  {label}
                </th>
                {series.map(({ name, values }) => (
                  <td key={name}>{format(values[index] ?? 0)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </section>
  );
}
