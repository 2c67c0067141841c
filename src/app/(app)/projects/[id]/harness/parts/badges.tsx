import clsx from "clsx";
import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  Clock,
  FilePen,
  Lock,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import { Badge } from "@/components/platform/ui/badge";
import { TONE_TEXT, type Tone } from "@/components/platform/ui/tone";
import { SEVERITY_LOOKS } from "@/components/reviews/finding-row";
import { BOOTSTRAP_LABELS, SEVERITY_NOUNS, STATUS_LABELS } from "@/lib/harness/labels";
import { isPersonalFile } from "@/lib/harness/personal";
import type { HarnessFile } from "@/lib/harness/report";
import { countOf } from "@/lib/platform/text/count";
import { type Finding, SEVERITIES } from "@/lib/platform/validation/finding";

const LABELS = { ...STATUS_LABELS, ...BOOTSTRAP_LABELS, ok: "OK", stale: "May be stale" };
type State = keyof typeof LABELS;

const LOOKS: Record<State, [Tone, LucideIcon]> = {
  current: ["success", CircleCheck],
  complete: ["success", CircleCheck],
  ok: ["success", CircleCheck],
  outdated: ["warning", Clock],
  stale: ["warning", Clock],
  edited: ["warning", FilePen],
  incomplete: ["warning", CircleDashed],
  missing: ["danger", CircleX],
  malformed: ["danger", TriangleAlert],
  unreadable: ["danger", TriangleAlert],
  newer: ["accent", Clock],
  running: ["accent", Clock],
  unknown: ["neutral", CircleHelp],
  unmanaged: ["neutral", FilePen],
  not_ready: ["neutral", CircleDashed],
  not_started: ["neutral", CircleDashed],
};

export function StateBadge({ state, title }: { state: State; title?: string }) {
  const [tone, Icon] = LOOKS[state];
  // Healthy states get no badge, so that problems stand out.
  if (tone === "success") {
    return (
      <span title={title} className="inline-flex h-5 items-center gap-1 text-faint text-xs">
        <Icon className="size-3.5 text-success" />
        {LABELS[state]}
      </span>
    );
  }
  return (
    <Badge tone={tone} icon={Icon} title={title}>
      {LABELS[state]}
    </Badge>
  );
}

export function FindingCounts({ findings }: { findings: Finding[] }) {
  return SEVERITIES.map((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    const { icon: Icon, tone } = SEVERITY_LOOKS[severity];
    const label = countOf(count, SEVERITY_NOUNS[severity]);
    return (
      count > 0 && (
        <span
          key={severity}
          role="img"
          aria-label={label}
          title={label}
          className={clsx("inline-flex items-center gap-1 font-medium text-xs tabular-nums", TONE_TEXT[tone])}
        >
          <Icon className="size-3.5" />
          {count}
        </span>
      )
    );
  });
}

const UNCOMMITTED = { added: "Not committed", changed: "Modified", deleted: "Deleted" };

/** Badges for anything that needs attention. A healthy, unmanaged file has none. */
export function FileBadges({ file }: { file: HarnessFile }) {
  const { status, managed, doc, agent, uncommitted, isDocumentation } = file;
  const isPersonal = isPersonalFile(file);
  return (
    <>
      {isPersonal && (
        <Badge icon={Lock} title="The other members do not see this file.">
          Only you
        </Badge>
      )}
      {isDocumentation && <Badge>Documentation</Badge>}
      {agent && !agent.loads && file.digest && (
        <Badge tone="danger" icon={CircleX}>
          Not loaded
        </Badge>
      )}
      {uncommitted && !isPersonal && <Badge tone="accent">{UNCOMMITTED[uncommitted]}</Badge>}
      {status !== "unmanaged" ? (
        <StateBadge state={status} title={managed?.reason} />
      ) : (
        doc && <StateBadge state={doc.state} />
      )}
    </>
  );
}
