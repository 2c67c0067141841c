import { useCurrentProject } from "@/components/identity/project/current-project";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Field, Select, Textarea } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Row } from "@/components/platform/ui/settings";
import { Switch } from "@/components/platform/ui/switch";
import type { Need, PolicyRule } from "@/lib/identity/projects/policy";
import { linesOf } from "@/lib/platform/text/lines-of";
import type { Risk } from "@/lib/platform/validation/risk";
import { ApprovalsRow } from "../approvals-row";
import { ApproverPicker } from "../approver-picker";
import { useSavePolicy, withoutRule } from "./use-save-policy";

export interface RuleDraft extends Need {
  replaces: PolicyRule | null;
  trigger: "paths" | Risk;
  paths: string;
}

const TRIGGERS = {
  paths: "What touches certain paths",
  medium: "Medium risk and above",
  high: "High risk and above",
  critical: "Critical risk",
};

export function draftOf(rule: PolicyRule | null): RuleDraft {
  const { when, ...need } = rule ?? { when: { paths: [] }, approvals: 1, approverIds: [], authorMayApprove: false };
  const condition = "risk" in when ? { trigger: when.risk, paths: "" } : { paths: when.paths.join("\n") };
  return { ...need, replaces: rule, trigger: "paths", ...condition };
}

export function RuleDialog({ draft, onChange }: { draft: RuleDraft; onChange: (draft: RuleDraft | null) => void }) {
  const { policy } = useCurrentProject();
  const close = () => onChange(null);
  const { mutation, save } = useSavePolicy(close);
  const edit = (changes: Partial<RuleDraft>) => onChange({ ...draft, ...changes });
  const { replaces, trigger, paths, ...need } = draft;
  const rule = { ...need, when: trigger === "paths" ? { paths: linesOf(paths) } : { risk: trigger } };
  return (
    <Dialog title={replaces ? "Edit the rule" : "Add a rule"} onClose={close}>
      <Form onSubmit={() => save({ rules: [...withoutRule(policy.rules, replaces), rule] })}>
        <Field label="Applies to">
          <Select
            data-autofocus
            value={trigger}
            onChange={({ target }) => edit({ trigger: target.value as RuleDraft["trigger"] })}
          >
            {Object.entries(TRIGGERS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        {trigger === "paths" && (
          <Field
            label="Paths"
            hint="One on each line. A folder covers all that is in it, and *.sql matches at any depth."
          >
            <Textarea
              required
              className="font-mono"
              placeholder={"src/auth\n*.sql"}
              spellCheck={false}
              autoCapitalize="none"
              value={paths}
              onChange={({ target }) => edit({ paths: target.value })}
            />
          </Field>
        )}
        <ApproverPicker label="Approvers" named={need.approverIds} onChange={(approverIds) => edit({ approverIds })} />
        <ApprovalsRow approvals={need.approvals} onChange={edit} />
        {policy.authorMayApprove && (
          <Row label="Authors may approve">
            <Switch
              aria-label="Authors may approve"
              checked={need.authorMayApprove}
              onChange={(authorMayApprove) => edit({ authorMayApprove })}
            />
          </Row>
        )}
        <ErrorNotice error={mutation.error} />
        <DialogActions>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary" busy={mutation.isPending}>
            Save rule
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
