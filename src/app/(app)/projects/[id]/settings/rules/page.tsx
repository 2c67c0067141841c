"use client";

import { Lock, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { Notice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";
import { describeRule, identityOf, MAX_RULES, type PolicyRule } from "@/lib/identity/projects/policy";
import { Exemptions } from "./exemptions";
import { draftOf, RuleDialog, type RuleDraft } from "./rule-dialog";
import { RuleSummary, RuleTitle } from "./rule-summary";
import { useSavePolicy, withoutRule } from "./use-save-policy";

export default function RulesPage() {
  const { id, policy, role } = useCurrentProject();
  const [draft, setDraft] = useJsonDraft<RuleDraft>(`rule:${id}`);
  const [removing, setRemoving] = useState<PolicyRule | null>(null);
  const removal = useSavePolicy(() => setRemoving(null));
  const isOwner = role === "owner";
  return (
    <>
      {!isOwner && <Notice icon={Lock}>Only an owner can change the rules.</Notice>}
      <Section
        title="Stricter rules"
        description="Each rule that applies must be met as well as the policy. Versions already waiting keep theirs."
        action={
          isOwner && (
            <Button
              icon={Plus}
              disabledReason={policy.rules.length >= MAX_RULES && `A project can have ${MAX_RULES} rules at most.`}
              onClick={() => setDraft(draftOf(null))}
            >
              Add a rule
            </Button>
          )
        }
      >
        {policy.rules.length === 0 && (
          <Row
            label="No rules yet"
            description="Add one to have particular people approve what is risky, or what touches paths such as src/auth."
          />
        )}
        {policy.rules.map((rule) => (
          <Row key={identityOf(rule)} label={<RuleTitle rule={rule} />} description={<RuleSummary rule={rule} />}>
            {isOwner && (
              <>
                <Button
                  variant="ghost"
                  size="icon"
                  icon={Pencil}
                  aria-label={`Edit the rule for ${describeRule(rule)}`}
                  onClick={() => setDraft(draftOf(rule))}
                />
                <Button
                  variant="ghost"
                  size="icon"
                  icon={Trash2}
                  aria-label={`Remove the rule for ${describeRule(rule)}`}
                  onClick={() => setRemoving(rule)}
                />
              </>
            )}
          </Row>
        ))}
      </Section>
      <Exemptions />
      {draft && isOwner && <RuleDialog draft={draft} onChange={setDraft} />}
      {removing && (
        <ConfirmDialog
          title="Remove this rule?"
          action="Remove rule"
          mutation={removal.mutation}
          onConfirm={() => removal.save({ rules: withoutRule(policy.rules, removing) })}
          onClose={() => setRemoving(null)}
        >
          New versions will no longer need its approval for {describeRule(removing)}.
        </ConfirmDialog>
      )}
    </>
  );
}
