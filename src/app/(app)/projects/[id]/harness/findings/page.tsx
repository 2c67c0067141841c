"use client";

import { upperFirst } from "es-toolkit";
import { CircleCheck } from "lucide-react";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { groupBy } from "@/lib/platform/group";
import { FindingList } from "../parts/findings";
import { useStudio } from "../studio";

const FIRST_OF_EACH_RULE = 4;

export default function Findings() {
  const { findings } = useStudio();
  if (findings.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No findings">
        To catch new ones, run <code className="code">countersign harness status</code> in CI.
      </EmptyState>
    );
  }
  return [...groupBy(findings, ({ rule }) => rule)].map(([rule, ofRule]) => (
    <FindingList
      key={rule}
      title={upperFirst(rule.replace("harness.", "").replaceAll("-", " "))}
      findings={ofRule}
      first={FIRST_OF_EACH_RULE}
    />
  ));
}
