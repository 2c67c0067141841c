import clsx from "clsx";
import {
  Archive,
  Circle,
  CircleCheck,
  CircleDashed,
  CirclePlay,
  CircleSlash,
  CircleX,
  FlaskConical,
  Hourglass,
  type LucideIcon,
  OctagonPause,
} from "lucide-react";
import { Badge } from "@/components/platform/ui/badge";
import { TONE_TEXT, type Tone } from "@/components/platform/ui/tone";
import { type Column, columnOf, STATUS_LABELS } from "@/lib/tasks/board";
import type { TaskInfo } from "@/lib/tasks/task";

type Look = { icon: LucideIcon; tone: Tone };

export const COLUMN_LOOKS: Record<Column, Look> = {
  backlog: { icon: Circle, tone: "neutral" },
  shaping: { icon: CircleDashed, tone: "neutral" },
  waiting: { icon: Hourglass, tone: "warning" },
  executing: { icon: CirclePlay, tone: "accent" },
  assuring: { icon: FlaskConical, tone: "accent" },
  blocked: { icon: OctagonPause, tone: "danger" },
  done: { icon: CircleCheck, tone: "success" },
  closed: { icon: CircleSlash, tone: "neutral" },
};

/** The icon, tone and label that summarise a task's progress. */
export function statusLookOf(task: TaskInfo): Look & { label: string } {
  const { status, doneAt, evidence, archival, commit, planState } = task;
  const column = columnOf(task);
  const look = COLUMN_LOOKS[column];
  if (doneAt) return evidence ? { ...look, label: "Done" } : { ...look, tone: "neutral", label: "Done, as imported" };
  if (archival) return { ...look, icon: Archive, label: "Unverified" };
  if (status === "failed") return { icon: CircleX, tone: "danger", label: STATUS_LABELS.failed };
  if (column === "executing" && status !== "executing") return { ...look, tone: "warning", label: "Terminal approval" };
  if (column === "shaping" && planState === "change_requested") return { ...look, label: "Changes requested" };
  if (column === "assuring" && evidence?.commit === commit) return { ...look, tone: "danger", label: "Checks failed" };
  if (column === "assuring" && evidence) return { ...look, tone: "warning", label: "New commit" };
  return { ...look, label: STATUS_LABELS[status] };
}

/** For lists, where a badge on every row would be too heavy. */
export function TaskStatus({ task }: { task: TaskInfo }) {
  const { icon: Icon, tone, label } = statusLookOf(task);
  return (
    <span className={clsx("flex min-w-0 items-center gap-1.5", tone === "danger" ? "text-danger" : "text-muted")}>
      <Icon className={TONE_TEXT[tone]} />
      <span className="truncate">{label}</span>
    </span>
  );
}

export function TaskStatusBadge({ task }: { task: TaskInfo }) {
  const { icon, tone, label } = statusLookOf(task);
  return (
    <Badge icon={icon} tone={tone}>
      {label}
    </Badge>
  );
}
