"use client";

import { CircleCheck } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/field";
import { capitalized } from "@/lib/english";
import { groupBy } from "@/lib/group";
import { describeCounts, SEVERITY_NOUNS } from "@/lib/harness/labels";
import { FindingList } from "../parts/findings";
import { useAddresses, useStudio } from "../studio";

export default function Findings() {
  const { findings } = useStudio();
  const { to } = useAddresses();
  const byRule = groupBy(findings, ({ rule }) => rule);
  const rule = useSearchParams().get("rule") ?? "";
  const shown = byRule.get(rule) ?? findings;
  if (findings.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No findings">
        To keep it so, run <code className="code">countersign harness status</code> in CI.
      </EmptyState>
    );
  }
  const filter = (
    <Select
      aria-label="Rule"
      value={byRule.has(rule) ? rule : ""}
      onChange={({ target }) => history.replaceState(null, "", to("/findings", { rule: target.value }))}
    >
      <option value="">Every rule</option>
      {[...byRule].map(([id, { length }]) => (
        <option key={id} value={id}>
          {capitalized(id.replace("harness.", "").replaceAll("-", " "))} ({length})
        </option>
      ))}
    </Select>
  );
  return (
    <FindingList
      key={rule}
      title={describeCounts(
        SEVERITY_NOUNS,
        shown.map(({ severity }) => severity),
      )}
      findings={shown}
      action={filter}
    />
  );
}
