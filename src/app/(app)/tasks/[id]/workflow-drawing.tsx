// The lifecycle as an arc diagram: statuses in one column, moves ahead on its right and moves back on its left.
// No edge crosses a status, and it is as narrow as a phone.
import clsx from "clsx";
import { useId } from "react";
import { standingOf } from "@/components/task/standing";
import type { TaskDetail } from "@/components/task/task-detail";
import { STATUS_LABELS } from "@/lib/task/board";
import { LIFECYCLE, type Status, WORKING_STATUSES } from "@/lib/workflow/lifecycle";

/** Done is no status, but it is where people look for the end. */
type Stage = Status | "done";

const ROWS: Stage[] = ["new", ...WORKING_STATUSES, "done"];
const STOPS = LIFECYCLE.stages.filter((status) => !ROWS.includes(status));
const EDGES = [...LIFECYCLE.edges, { from: "assuring", to: "done" } as const].filter(
  ({ from, to }) => ROWS.includes(from) && ROWS.includes(to),
);

const WIDTH = 304;
const BOX = { width: 168, height: 24, left: 78 };
const PITCH = 38;
const STOPS_TOP = ROWS.length * PITCH + 18;

function pathOf(from: Stage, to: Stage) {
  const [start, end] = [ROWS.indexOf(from) * PITCH, ROWS.indexOf(to) * PITCH];
  const rows = (end - start) / PITCH;
  if (rows === 1) return `M${BOX.left + BOX.width / 2} ${start + BOX.height}V${end - 1}`;
  const side = Math.sign(rows);
  const x = side > 0 ? BOX.left + BOX.width : BOX.left;
  const bulge = x + side * (14 + Math.abs(rows) * 11);
  // Arriving and leaving a little apart keeps the arrowheads clear.
  const [y1, y2] = [start + BOX.height / 2 + side * 4, end + BOX.height / 2 - side * 4];
  return `M${x} ${y1}C${bulge} ${y1} ${bulge} ${y2} ${x + side} ${y2}`;
}

const CURRENT_LOOKS = {
  neutral: "fill-hover stroke-muted",
  accent: "fill-accent-soft stroke-accent",
  success: "fill-success-soft stroke-success",
  warning: "fill-warning-soft stroke-warning",
  danger: "fill-danger-soft stroke-danger",
};

export function WorkflowDrawing({ task }: { task: TaskDetail }) {
  const arrow = useId();
  const current: Stage = task.doneAt ? "done" : task.status;
  const passed = task.timeline.flatMap(({ steps, status }): Stage[] => steps?.map(({ to }) => to) ?? [status]);
  const route = [...passed, current];
  const taken = new Set(route.map((stage, index) => `${route[index - 1]}>${stage}`));
  const isTaken = ({ from, to }: { from: Stage; to: Stage }) => taken.has(`${from}>${to}`);
  const labelOf = (stage: Stage) => (stage === "done" ? "Done" : STATUS_LABELS[stage]);

  function box(stage: Stage, x: number, y: number, width: number) {
    const isCurrent = stage === current;
    const isVisited = route.includes(stage);
    const outline = isVisited ? "fill-surface stroke-accent/60" : "fill-surface stroke-line-strong";
    return (
      <g key={stage} transform={`translate(${x} ${y})`}>
        <rect
          width={width}
          height={BOX.height}
          rx={BOX.height / 2}
          strokeWidth={isCurrent ? 2 : 1}
          strokeDasharray={stage === task.resumeTo ? "4 3" : undefined}
          className={isCurrent ? CURRENT_LOOKS[standingOf(task).tone] : outline}
        />
        <text
          x={width / 2}
          y={BOX.height / 2}
          dy="0.35em"
          textAnchor="middle"
          className={clsx(isVisited ? "fill-ink" : "fill-faint", isCurrent && "font-semibold")}
        >
          {labelOf(stage)}
        </text>
      </g>
    );
  }

  const visited = [...new Set(route)].filter((stage) => stage !== current).map(labelOf);
  return (
    <svg
      role="img"
      aria-label={`The task is at ${labelOf(current)}.${visited.length > 0 ? ` It has been at ${visited.join(", ")}.` : ""}`}
      viewBox={`0 -2 ${WIDTH} ${STOPS_TOP + BOX.height + 4}`}
      className="mx-auto w-full max-w-80 text-xs"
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
          {EDGES.filter((edge) => isTaken(edge) === wasTaken).map(({ from, to }) => (
            <path
              key={`${from}>${to}`}
              d={pathOf(from, to)}
              fill="none"
              stroke="currentColor"
              strokeWidth={wasTaken ? 1.5 : 0.75}
              markerEnd={`url(#${arrow + wasTaken})`}
            />
          ))}
        </g>
      ))}
      {ROWS.map((stage, index) => box(stage, BOX.left, index * PITCH, BOX.width))}
      <text x={WIDTH / 2} y={STOPS_TOP - 8} textAnchor="middle" className="fill-faint">
        From any unfinished status
      </text>
      {STOPS.map((stage, index) => box(stage, 2 + index * 103, STOPS_TOP, 94))}
    </svg>
  );
}
