"use client";

import { useMutation } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { useRefreshMe } from "@/components/identity/account/refresh-me";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { PolicyPresets, useChoosePolicy } from "@/components/identity/project/policy-presets";
import { trpc } from "@/components/platform/data/trpc";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";
import { Switch } from "@/components/platform/ui/switch";
import type { Policy } from "@/lib/identity/projects/policy";
import { KIND_TRAITS, POLICY_KINDS } from "@/lib/reviews/kinds/traits";
import { ApprovalsRow } from "../approvals-row";
import { ApproverPicker } from "../approver-picker";
import { PolicyWarnings } from "../policy-warnings";

export default function PolicyPage() {
  const project = useCurrentProject();
  // Saved together, so that no plan arrives under a half-edited policy.
  const [edits, setEdits] = useJsonDraft<Partial<Policy>>(`policy:${project.id}`);
  const refreshMe = useRefreshMe();
  const save = useMutation(
    trpc.project.setPolicy.mutationOptions({ onSuccess: () => refreshMe().then(() => setEdits(null)) }),
  );
  // Unsaved edits to what a preset sets would hide the choice, and then undo it.
  const choice = useChoosePolicy(() => {
    const { approvals, authorMayApprove, ...rest } = edits ?? {};
    setEdits(Object.keys(rest).length > 0 ? rest : null);
  });
  const policy = { ...project.policy, ...edits };
  const edit = (changes: Partial<Policy>) => setEdits({ ...edits, ...changes });
  const isOwner = project.role === "owner";

  const switchRow = (
    field: "authorMayApprove" | "requirePlan" | "permissionPrompts",
    label: string,
    description: string,
  ) => (
    <Row label={label} description={description}>
      <Switch aria-label={label} checked={policy[field]} onChange={(checked) => edit({ [field]: checked })} />
    </Row>
  );

  return (
    <>
      {!isOwner && <Notice icon={Lock}>Only an owner can change the policy.</Notice>}
      <fieldset disabled={!isOwner} className="flex min-w-0 flex-col gap-10">
        <section aria-label="Who approves a plan">
          <h2 className="font-semibold text-lg tracking-tight">Who approves a plan</h2>
          <p className="mt-0.5 mb-3 text-muted text-sm">
            A choice here is saved at once. For anything else, use the settings below.
          </p>
          <PolicyPresets project={project} choice={choice} />
        </section>
        <div className="flex flex-col gap-3">
          <Section
            title="Approvals"
            description="A change applies to new versions. Those already waiting keep their policy."
          >
            <ApprovalsRow
              description="From different people, on the same version."
              approvals={policy.approvals}
              onChange={edit}
            />
            {switchRow(
              "authorMayApprove",
              "Authors may approve",
              "The authors are the agent's owner and anyone who edited the version.",
            )}
            <Row
              label="Review every result"
              description="Otherwise only work that departs from its plan needs an accepted result before it is done."
            >
              <Switch
                aria-label="Review every result"
                checked={policy.resultReview === "always"}
                onChange={(isAlways) => edit({ resultReview: isAlways ? "always" : "departures" })}
              />
            </Row>
            {POLICY_KINDS.map((kind) => (
              <ApproverPicker
                key={kind}
                label={`${KIND_TRAITS[kind].name} approvers`}
                named={policy.approvers[kind] ?? []}
                onChange={(named) => edit({ approvers: { ...policy.approvers, [kind]: named } })}
              />
            ))}
          </Section>
          <PolicyWarnings policy={policy} members={project.members} />
        </div>
        <Section title="Agents">
          {switchRow(
            "requirePlan",
            "Require an approved plan before any write",
            "Agents can read and plan. Their edits and commands are held until a plan is approved here.",
          )}
          {switchRow(
            "permissionPrompts",
            "Send permission prompts by default",
            "The prompts of Claude Code, Codex and OpenCode reach the inbox of the agent's owner. Each member can choose otherwise in their account settings.",
          )}
        </Section>
      </fieldset>
      {edits && (
        <div className="sticky-above-tabs flex animate-enter flex-wrap items-center gap-2 rounded-xl border border-line-strong bg-raised p-2 shadow-overlay">
          <ErrorNotice error={save.error} className="w-full" />
          <span className="flex-1 pl-2 font-medium text-sm">Not saved yet</span>
          <Button
            variant="ghost"
            onClick={() => {
              setEdits(null);
              save.reset();
            }}
          >
            Discard
          </Button>
          <Button
            variant="primary"
            busy={save.isPending}
            onClick={() => save.mutate({ projectId: project.id, ...edits })}
          >
            Save policy
          </Button>
        </div>
      )}
      {!edits && save.isSuccess && (
        <Notice tone="success" className="sticky-above-tabs">
          The policy is saved.
        </Notice>
      )}
    </>
  );
}
