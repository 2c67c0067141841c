import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { ApprovalModeChoices } from "@/components/identity/account/approval-mode-choices";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { Field, Input, Select } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { Link } from "@/components/platform/ui/link";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { StandalonePage } from "@/components/platform/ui/standalone-page";
import { type ApprovalMode, mayReview } from "@/lib/identity/projects/roles";

type ConfirmCodeProps = { code: string; name: string; onConfirmed: () => Promise<unknown> };

export function ConfirmCode({ code, name, onConfirmed }: ConfirmCodeProps) {
  const me = useMe();
  const projects = me.projects.filter(({ role }) => mayReview(role));
  // Undefined keeps the user's earlier choice.
  const [picked, setPicked] = useState<ApprovalMode | null>();
  const approvalMode = picked === undefined && !me.user.hasChosenMode ? "acceptEdits" : picked;
  const confirm = useMutation(trpc.pairing.confirm.mutationOptions({ onSuccess: onConfirmed }));
  if (projects.length === 0) {
    return (
      <StandalonePage
        title="You have no project to connect to"
        description="Owners and reviewers can connect agents. Ask for one of those roles, or create a project of your own."
      >
        <ButtonLink href="/" size="lg">
          Go to the inbox
        </ButtonLink>
      </StandalonePage>
    );
  }
  return (
    <StandalonePage
      title="Connect a repository"
      description="Continue only if your own terminal shows this code. Agents on that machine will read the project and propose in your name, from each repository that you connect to it."
      footer={
        <Link href="/" className="link">
          This is not my code
        </Link>
      }
    >
      <p className="rounded-lg border bg-subtle py-3 text-center font-mono font-semibold text-xl tracking-widest">
        {code}
      </p>
      <Form<"name" | "projectId"> onSubmit={(values) => confirm.mutate({ ...values, code, approvalMode })}>
        <Field label="Project">
          <Select name="projectId">
            {projects.map((project) => (
              <option key={project.id} value={project.id}>
                {project.name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Name of this connection">
          <Input name="name" defaultValue={name} placeholder="repository on laptop" autoComplete="off" required />
        </Field>
        <ApprovalModeChoices
          label="After your agents' plans are approved, in all projects"
          value={approvalMode === undefined ? me.user.approvalMode : approvalMode}
          onChange={setPicked}
        />
        <ErrorNotice error={confirm.error} />
        <Button type="submit" variant="primary" size="lg" busy={confirm.isPending}>
          Connect
        </Button>
      </Form>
    </StandalonePage>
  );
}
