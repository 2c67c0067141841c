import { upperFirst } from "es-toolkit";
import { X } from "lucide-react";
import { useEffect, useRef } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { Button } from "@/components/platform/ui/button";
import { Input } from "@/components/platform/ui/field";
import { FilterSelect, Filters, namesById } from "@/components/reviews/list/filter-select";
import { setUrlFilter } from "@/components/reviews/list/url-filters";
import type { AuditEntry } from "@/lib/activity/audit/entry";
import { DESCRIBED_TYPES } from "@/lib/activity/audit/sentences";
import type { Chosen } from "./filter";

const ACTORS = new Map([
  ["member", "In person"],
  ["agent", "By an agent"],
  ["system", "By Countersign"],
]);

/** Offers each event type that has a description or appears in the loaded entries. */
function typesOf(entries: AuditEntry[], chosen: string | undefined) {
  const types = new Map([["review.voted,review.decided", "Decisions"]]);
  for (const type of [...DESCRIBED_TYPES, ...entries.map(({ data }) => data.type)]) {
    const [area = ""] = type.split(".");
    types.set(area, `${upperFirst(area.replaceAll("_", " "))} events`);
  }
  return chosen && !types.has(chosen) ? types.set(chosen, chosen) : types;
}

function Day({ field, label, value = "" }: { field: string; label: string; value?: string }) {
  const box = useRef<HTMLInputElement>(null);
  // Uncontrolled, because the URL cannot hold a half-typed date.
  useEffect(() => {
    if (box.current && box.current !== document.activeElement) box.current.value = value;
  }, [value]);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Input` is the control.
    <label className="ml-1 flex shrink-0 items-center gap-2 text-muted text-sm">
      {label}
      <Input
        type="date"
        max="2999-12-31"
        ref={box}
        // A year that is still being typed is not a filter yet.
        onChange={({ target }) => setUrlFilter(field, target.value.startsWith("0") ? "" : target.value)}
        className={`h-7! touch:h-8! text-sm shadow-none! ${value ? "border-accent/40! bg-accent-soft!" : "border-line! text-muted!"}`}
      />
    </label>
  );
}

export function AuditFilterBar({ chosen, entries }: { chosen: Chosen; entries: AuditEntry[] }) {
  const { members, formerMembers } = useCurrentProject();
  const people = namesById([...members, ...formerMembers]);
  const about = entries.find(({ subject }) => subject?.id === chosen.about)?.subject?.label ?? chosen.about;
  return (
    <Filters>
      {chosen.about && (
        <Button
          size="sm"
          icon={X}
          className="touch:h-8! border-accent/40! bg-accent-soft! text-accent!"
          onClick={() => setUrlFilter("about", "")}
        >
          <span className="sr-only">Remove the filter: </span>
          <span className="max-w-48 truncate">About {about}</span>
        </Button>
      )}
      <FilterSelect field="userId" label="Person" any="Anyone" options={people} value={chosen.userId} />
      <FilterSelect field="by" label="Acting as" any="Person or agent" options={ACTORS} value={chosen.by} />
      <FilterSelect
        field="type"
        label="Event"
        any="Any event"
        options={typesOf(entries, chosen.type)}
        value={chosen.type}
      />
      <Day field="from" label="From" value={chosen.from} />
      <Day field="to" label="To" value={chosen.to} />
    </Filters>
  );
}
