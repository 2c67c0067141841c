import { useMe } from "@/components/platform/data/hooks";
import { projectPath } from "@/components/platform/navigation";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { presetOf } from "@/lib/identity/projects/approval-presets";
import { PolicyPresets, useChoosePolicy } from "./policy-presets";
import { PRESET_WORDS } from "./preset-words";

/** Asks the owners of a project that has become a team who should approve. One project at a time. */
export function PolicyOffer() {
  const { projects } = useMe();
  const choice = useChoosePolicy();
  const answered = projects.find(({ id, offersPolicies }) => id === choice.variables?.projectId && !offersPolicies);
  const preset = answered && presetOf(answered.policy);
  // The next project's offer waits, so that a double tap cannot answer it too.
  if (answered && preset) {
    return (
      <div className="gutter border-b py-3">
        <Notice
          tone="success"
          action={
            <>
              <ButtonLink size="sm" href={projectPath(answered.id, "/settings/policy")}>
                See the policy
              </ButtonLink>
              <Button size="sm" onClick={choice.reset}>
                Done
              </Button>
            </>
          }
        >
          In force in {answered.name}: {PRESET_WORDS[preset].label}.
        </Notice>
      </div>
    );
  }
  const project = projects.find(({ role, offersPolicies }) => role === "owner" && offersPolicies);
  if (!project) return null;
  return (
    <section aria-label="Choose a policy" className="gutter border-b bg-subtle py-4">
      <div className="flex max-w-3xl flex-col gap-3">
        <div>
          <h2 className="wrap-anywhere font-semibold text-lg tracking-tight">Who approves plans in {project.name}?</h2>
          <p className="text-muted text-sm">You have a team now. Nothing changes until an owner chooses.</p>
        </div>
        <PolicyPresets project={project} choice={choice} />
        <Button
          size="sm"
          className="self-start"
          busy={choice.isPending && choice.variables.preset === null}
          onClick={() => choice.isPending || choice.mutate({ projectId: project.id, preset: null })}
        >
          Keep it as it is
        </Button>
      </div>
    </section>
  );
}
