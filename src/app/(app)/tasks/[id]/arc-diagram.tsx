// Draws stages in one column, with forward moves on the right and backward moves on the left. No edge crosses a stage,
// and the diagram fits a phone.
import clsx from "clsx";
import { useId } from "react";
import type { Tone } from "@/components/platform/ui/tone";

type Move<Stage> = { from: Stage; to: Stage };

type ArcDiagramProps<Stage extends string> = {
  /** The text alternative for screen readers. */
  description: string;
  labels: Record<Stage, string>;
  rows: readonly Stage[];
  edges: readonly Move<Stage>[];
  /** Stages that almost every other stage can move to. Drawn in a row at the bottom, without edges. */
  exits?: { caption: string; stages: Stage[] };
  /** The stages visited so far, ending with the current one. */
  route: Stage[];
  tone: Tone;
  dashed?: Stage | null;
};

const WIDTH = 304;
const BOX = { width: 168, height: 24, left: 78 };
const PITCH = 36;

function pathBetween(fromRow: number, toRow: number) {
  const [start, end, rows] = [fromRow * PITCH, toRow * PITCH, toRow - fromRow];
  if (rows === 1) return `M${BOX.left + BOX.width / 2} ${start + BOX.height}V${end - 1}`;
  const side = Math.sign(rows);
  const x = side > 0 ? BOX.left + BOX.width : BOX.left;
  const bulge = x + side * (14 + Math.abs(rows) * 11);
  // Arriving and leaving a little apart keeps the arrowheads clear.
  const [y1, y2] = [start + BOX.height / 2 + side * 4, end + BOX.height / 2 - side * 4];
  return `M${x} ${y1}C${bulge} ${y1} ${bulge} ${y2} ${x + side} ${y2}`;
}

const CURRENT_LOOKS: Record<Tone, string> = {
  neutral: "fill-hover stroke-muted",
  accent: "fill-accent-soft stroke-accent",
  success: "fill-success-soft stroke-success",
  warning: "fill-warning-soft stroke-warning",
  danger: "fill-danger-soft stroke-danger",
};

export function ArcDiagram<Stage extends string>(props: ArcDiagramProps<Stage>) {
  const { description, labels, rows, edges, exits, route, tone, dashed } = props;
  const arrow = useId();
  const taken = new Set(route.map((stage, index) => `${route[index - 1]}>${stage}`));
  const drawn = edges.filter(({ from, to }) => rows.includes(from) && rows.includes(to));
  const paths = [
    ...new Map(drawn.map(({ from, to }) => [`${from}>${to}`, pathBetween(rows.indexOf(from), rows.indexOf(to))])),
  ];
  // Showing every edge is unreadable. Show the main path and the moves from the current stage; hover shows the rest.
  const near = drawn.filter(({ from, to }) => from === route.at(-1) || rows.indexOf(to) === rows.indexOf(from) + 1);
  const isRemote = (move: string) => !near.some(({ from, to }) => move === `${from}>${to}`);
  const lastTop = exits ? rows.length * PITCH + 24 : (rows.length - 1) * PITCH;

  function box(stage: Stage, x: number, y: number, width: number) {
    const isCurrent = stage === route.at(-1);
    const isVisited = route.includes(stage);
    const outline = isVisited ? "fill-surface stroke-accent/50" : "fill-surface stroke-line";
    return (
      <g key={stage} transform={`translate(${x} ${y})`}>
        <rect
          width={width}
          height={BOX.height}
          rx={BOX.height / 2}
          strokeWidth={isCurrent ? 2 : 1}
          strokeDasharray={stage === dashed ? "4 3" : undefined}
          className={isCurrent ? CURRENT_LOOKS[tone] : outline}
        />
        <text
          x={width / 2}
          y={BOX.height / 2}
          dy="0.35em"
          textAnchor="middle"
          className={clsx(isVisited ? "fill-ink" : "fill-faint", isCurrent && "font-semibold")}
        >
          {labels[stage]}
        </text>
      </g>
    );
  }

  return (
    <svg
      role="img"
      aria-label={description}
      viewBox={`0 -2 ${WIDTH} ${lastTop + BOX.height + 4}`}
      className="group mx-auto w-full max-w-80 text-xs"
    >
      {[false, true].map((wasTaken) => (
        <g key={`${wasTaken}`} className={wasTaken ? "text-accent" : "text-line-strong"}>
          <marker
            id={arrow + wasTaken}
            markerUnits="userSpaceOnUse"
            markerWidth={6}
            markerHeight={6}
            refX={5}
            refY={3}
            orient="auto"
          >
            <path d="M0 0L6 3L0 6Z" fill="currentColor" />
          </marker>
          {paths
            .filter(([move]) => taken.has(move) === wasTaken)
            .map(([move, path]) => (
              <path
                key={move}
                d={path}
                fill="none"
                stroke="currentColor"
                strokeWidth={wasTaken ? 1.5 : 0.75}
                markerEnd={`url(#${arrow + wasTaken})`}
                className={clsx(!wasTaken && isRemote(move) && "opacity-0 transition-opacity group-hover:opacity-60")}
              />
            ))}
        </g>
      ))}
      {rows.map((stage, index) => box(stage, BOX.left, index * PITCH, BOX.width))}
      {exits && (
        <text x={WIDTH / 2} y={lastTop - 8} textAnchor="middle" className="fill-faint">
          {exits.caption}
        </text>
      )}
      {exits?.stages.map((stage, index, { length }) =>
        box(stage, 4 + (index * WIDTH) / length, lastTop, WIDTH / length - 8),
      )}
    </svg>
  );
}
