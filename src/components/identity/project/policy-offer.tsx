import clsx from "clsx";
import { useState } from "react";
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
  // On a phone the three would push the inbox itself off the screen.
  const [isOpen, setOpen] = useState(false);
  const foldable = isOpen ? undefined : "max-md:hidden";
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
    <section aria-label="Choose a policy" className="gutter border-b bg-subtle py-3 md:py-4">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <h2 className="wrap-anywhere font-semibold tracking-tight md:text-lg">
            Who approves plans in <bdi>{project.name}</bdi>?
          </h2>
          <p className="text-muted text-sm">
            You have a team now. <span className={foldable}>Nothing changes until an owner chooses.</span>
          </p>
        </div>
        <Button size="sm" className="md:hidden" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Later" : "Choose"}
        </Button>
      </div>
      <div className={clsx("mt-3 flex max-w-4xl flex-col gap-3", foldable)}>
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
