import { useMutation } from "@tanstack/react-query";
import { trpc } from "@/components/platform/data/trpc";
import { Badge } from "@/components/platform/ui/badge";
import { ErrorNotice } from "@/components/platform/ui/notice";
import type { ProjectView } from "@/lib/identity/live";
import { otherRulesOf, type Preset, presetOf } from "@/lib/identity/projects/approval-presets";
import { useRefreshMe } from "../account/refresh-me";
import { PRESET_WORDS } from "./preset-words";

const RECOMMENDED = "by_risk";
const OFFERED = [RECOMMENDED, "alone", "teammate"] as const;

export function useChoosePolicy(onChosen?: () => void) {
  const refreshMe = useRefreshMe();
  return useMutation(trpc.project.choosePolicy.mutationOptions({ onSuccess: () => refreshMe().then(onChosen) }));
}

type PolicyPresetsProps = { project: ProjectView; choice: ReturnType<typeof useChoosePolicy> };

/** Three policies, each put in force by one press. */
export function PolicyPresets({ project: { id: projectId, policy }, choice }: PolicyPresetsProps) {
  const inForce = presetOf(policy);
  const hasMore = otherRulesOf(policy).length > 0 || Object.values(policy.approvers).some((named) => named?.length);
  const choose = (preset: Preset) => choice.isPending || choice.mutate({ projectId, preset });
  return (
    <div className="@container flex flex-col gap-2">
      <div className="grid @xl:grid-cols-3 gap-2">
        {OFFERED.map((preset) => (
          <button
            key={preset}
            type="button"
            aria-pressed={preset === inForce}
            aria-busy={choice.isPending && choice.variables.preset === preset}
            onClick={() => choose(preset)}
            className="flex flex-col items-start gap-0.5 rounded-lg border border-line-strong bg-raised px-3 py-2.5 text-left shadow-control enabled:hover:bg-hover disabled:cursor-default aria-busy:opacity-60"
          >
            <span className="flex flex-wrap items-center gap-x-1.5 font-medium text-sm">
              {PRESET_WORDS[preset].label}
              {preset === RECOMMENDED && <Badge tone="accent">Recommended</Badge>}
              {preset === inForce && <Badge tone="success">In force</Badge>}
            </span>
            <span className="text-muted text-sm">{PRESET_WORDS[preset].description}</span>
          </button>
        ))}
      </div>
      {/* The answer can be lost while the choice is stored. */}
      <ErrorNotice error={choice.variables?.preset && choice.variables.preset === inForce ? null : choice.error} />
      <p className="text-faint text-sm">
        The author is the agent’s owner, and anyone who edits the plan. The choice also covers results, change sets and
        issue drafts. What is already waiting keeps its policy.
        {hasMore && " Your other rules and named approvers still apply."}
      </p>
    </div>
  );
}
