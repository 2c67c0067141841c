import { useMutation } from "@tanstack/react-query";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { type Outputs, trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { SaveStatus } from "@/components/platform/ui/save-status";
import { Row, Section } from "@/components/platform/ui/settings";

export function Target({ settings: { chosen, usual, repository } }: { settings: Outputs["issue"]["settings"] }) {
  const { id: projectId, role } = useCurrentProject();
  const saving = useMutation(trpc.issue.setTarget.mutationOptions());
  const hint = `As owner/name. ${usual ? "Leave it empty for VCM’s own." : "Left empty, each draft asks for one."}`;
  return (
    <Section title="Where new drafts go">
      {role === "owner" ? (
        <Form<"repository">
          className="block"
          onSubmit={(values) => saving.mutate({ projectId, repository: values.repository.trim() || null })}
        >
          <Field label="Repository" hint={hint} error={saving.error?.message}>
            <div className="flex items-center gap-2">
              <Input
                key={chosen}
                name="repository"
                defaultValue={chosen ?? ""}
                placeholder={usual ?? ""}
                autoCapitalize="none"
                autoComplete="off"
                className="max-w-sm"
              />
              <Button type="submit" busy={saving.isPending}>
                Save
              </Button>
              <SaveStatus mutation={saving} />
            </div>
          </Field>
        </Form>
      ) : (
        <Row label={repository ?? "Chosen for each draft"} description="An owner can change it." />
      )}
    </Section>
  );
}
