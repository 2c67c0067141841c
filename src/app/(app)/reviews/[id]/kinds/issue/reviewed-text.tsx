import { Check, ShieldAlert } from "lucide-react";
import { usePeople } from "@/components/identity/project/people";
import { Button } from "@/components/platform/ui/button";
import { Revealed } from "@/components/platform/ui/revealed";
import { type Draft, FIELD_NAMES, labelOf } from "@/lib/issues/draft";
import { groupBy } from "@/lib/platform/group";
import { shorten } from "@/lib/platform/markdown/title";
import { reasonFor } from "@/lib/platform/personal-data/finding";
import { type Finding, MarkedText } from "./marked-text";
import type { FindingActions } from "./use-findings";

/** Further findings appear as these are resolved. */
const MAX_ROWS = 50;

type RowProps = { finding: Finding; text: string; places: number; actions: FindingActions | null };

function FindingRow({ finding: { key, kind, label, start, end, keptById }, text, places, actions }: RowProps) {
  const { nameOf } = usePeople();
  const Icon = keptById ? Check : ShieldAlert;
  return (
    <li aria-label={label} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2.5 text-sm">
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon className={keptById ? "mt-0.5 text-faint" : "mt-0.5 text-warning"} />
        <div className="min-w-0">
          <p className="font-medium first-letter:uppercase">
            {label}
            {places > 1 && <span className="font-normal text-faint"> · {places} places</span>}
          </p>
          <p className="truncate font-mono text-xs leading-5">
            <Revealed text={shorten(text.slice(start, end).trim())} />
          </p>
          <p className="text-muted">{keptById ? `${nameOf(keptById)} chose to keep it.` : reasonFor(kind)}</p>
        </div>
      </div>
      {actions && (
        <div className="ml-auto flex gap-2">
          {kind !== "credential" && (
            <Button size="sm" variant="ghost" onClick={() => actions.keep(key, !keptById)}>
              {keptById ? "Undo" : "Keep this"}
            </Button>
          )}
          <Button size="sm" busy={actions.isRedacting(key)} onClick={() => actions.redact(key)}>
            Redact
          </Button>
        </div>
      )}
    </li>
  );
}

type ReviewedTextProps = { draft: Draft; findings: Finding[]; actions: FindingActions | null };

/** Each field with its findings highlighted. A finding's actions are listed under the first field that contains it. */
export function ReviewedText({ draft: { fields, repository }, findings, actions }: ReviewedTextProps) {
  const alike = [...groupBy(findings, ({ key }) => key).values()] as [Finding, ...Finding[]][];
  const open = new Set(alike.filter(([first]) => !first.keptById).slice(0, MAX_ROWS));
  const shown = alike.filter((same) => open.has(same) || same[0].keptById);
  return FIELD_NAMES.filter((name) => fields[name]).map((name) => {
    const label = labelOf(name, repository);
    const rows = shown.filter(([first]) => first.field === name);
    return (
      <section key={name} aria-label={label} className="flex flex-col gap-1.5">
        <h3 className="font-medium text-faint text-sm">{label}</h3>
        <MarkedText
          text={fields[name]}
          findings={findings.filter(({ field }) => field === name)}
          className={name === "title" ? "font-semibold text-lg tracking-tight" : "font-mono text-sm leading-6"}
        />
        {rows.length > 0 && (
          <ul className="mt-1 divide-y rounded-lg border bg-subtle">
            {rows.map(([first, ...others]) => (
              <FindingRow
                key={first.key}
                finding={first}
                text={fields[name]}
                places={others.length + 1}
                actions={actions}
              />
            ))}
          </ul>
        )}
      </section>
    );
  });
}
