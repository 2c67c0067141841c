import { useMutation } from "@tanstack/react-query";
import type { Engineer, EngineerChat } from "@/components/harness/engineer/use-engineer";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Field, Input, Select } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";
import { EFFORTS } from "@/lib/identity/projects/engineer-launch";
import { useStudio } from "../studio";

function Launch({ model, effort }: EngineerChat["launch"]) {
  const { id: projectId, role } = useCurrentProject();
  const saving = useMutation(trpc.engineer.setSettings.mutationOptions());
  if (role !== "owner")
    return <Row label="Model" description={[model ?? "Claude Code’s default", effort].filter(Boolean).join(", ")} />;
  return (
    <Form<"model" | "effort">
      key={`${model} ${effort}`}
      className="grid grid-cols-2 gap-3"
      onSubmit={(values) =>
        saving.mutate({
          projectId,
          model: values.model.trim() || null,
          effort: EFFORTS.find((each) => each === values.effort) ?? null,
        })
      }
    >
      <Field label="Model">
        <Input name="model" defaultValue={model ?? ""} placeholder="Default" spellCheck={false} />
      </Field>
      <Field label="Effort">
        <Select name="effort" defaultValue={effort ?? ""}>
          <option value="">Default</option>
          {EFFORTS.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </Select>
      </Field>
      <ErrorNotice error={saving.error} className="col-span-2" />
      <div className="col-span-2 flex items-center justify-between gap-3">
        <p role="status" className="text-faint text-sm">
          {saving.isSuccess && "Saved, for its next turn."}
        </p>
        <Button size="sm" type="submit" busy={saving.isPending}>
          Save
        </Button>
      </div>
    </Form>
  );
}

export function SetUp({ engineer: { chat, host, hostName } }: { engineer: Engineer }) {
  const { id: projectId } = useCurrentProject();
  const { user } = useMe();
  const { checkout, worktree } = useStudio();
  const starting = useMutation(trpc.engineer.control.mutationOptions());
  const mayHost = checkout.ownerId === user.id && checkout.id !== host?.id;
  const writers = chat?.state.isShared
    ? "Owners and reviewers, since it runs on an API key."
    : `Only ${hostName ?? "the member who starts it"}, unless it runs on an API key. Everybody can watch.`;
  return (
    <Section title="Session">
      <Row label="Runs on" description={host ? `${host.machine}, with ${hostName}’s Claude Code` : "Nowhere yet"}>
        {mayHost && (
          <Button
            size="sm"
            busy={starting.isPending}
            disabledReason={!checkout.online && "This checkout is offline."}
            onClick={() => starting.mutate({ projectId, control: "start", worktreeId: worktree.id })}
          >
            {host ? "Move it here" : "Start"}
          </Button>
        )}
      </Row>
      {starting.error && (
        <div>
          <ErrorNotice error={starting.error} />
        </div>
      )}
      <Row label="Who can write" description={writers} />
      <Row
        label="What it can do"
        description="Read a masked copy of the harness, propose change sets and draft issues. It cannot write files, run commands or decide."
      />
      {chat && <Launch {...chat.launch} />}
    </Section>
  );
}
