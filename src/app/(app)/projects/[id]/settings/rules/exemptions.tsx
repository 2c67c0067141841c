import { useCurrentProject } from "@/components/identity/project/current-project";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Field, Textarea } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Section } from "@/components/platform/ui/settings";
import { linesOf } from "@/lib/platform/text/lines-of";
import { useSavePolicy } from "./use-save-policy";

export function Exemptions() {
  const { id, policy, role } = useCurrentProject();
  const saved = { accounts: policy.exemptAccounts.join("\n"), paths: policy.exemptPaths.join("\n") };
  const [draft, setDraft] = useJsonDraft<typeof saved>(`exemptions:${id}`);
  const { mutation, save } = useSavePolicy(() => setDraft(null));
  const typed = draft ?? saved;
  const box = (name: keyof typeof saved, example: string) => (
    <Textarea
      className="font-mono"
      placeholder={`Such as ${example}`}
      spellCheck={false}
      autoCapitalize="none"
      disabled={role !== "owner"}
      value={typed[name]}
      onChange={({ target }) => setDraft({ ...typed, [name]: target.value })}
    />
  );
  return (
    <Section
      title="Exemptions in CI"
      description={
        <>
          <code className="font-mono">countersign check</code> fails a branch with no approved plan, except for these.
          The stricter rules still apply.
        </>
      }
    >
      <Form onSubmit={() => save({ exemptAccounts: linesOf(typed.accounts), exemptPaths: linesOf(typed.paths) })}>
        <Field label="Accounts" hint="One on each line, as your CI names them. List bots, and people who use no agent.">
          {box("accounts", "dependabot[bot]")}
        </Field>
        <Field label="Paths" hint="A branch that changes nothing else needs no plan.">
          {box("paths", "docs")}
        </Field>
        <ErrorNotice error={mutation.error} />
        {draft ? (
          <div className="flex justify-end gap-2">
            <Button variant="ghost" onClick={() => setDraft(null)}>
              Discard
            </Button>
            <Button type="submit" variant="primary" busy={mutation.isPending}>
              Save exemptions
            </Button>
          </div>
        ) : (
          mutation.isSuccess && (
            <p role="status" className="text-right text-sm text-success">
              The exemptions are saved.
            </p>
          )
        )}
      </Form>
    </Section>
  );
}
