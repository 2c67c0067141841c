import { useMutation } from "@tanstack/react-query";
import { useRefreshMe } from "@/components/identity/account/refresh-me";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Choices } from "@/components/platform/ui/choices";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { SaveStatus } from "@/components/platform/ui/save-status";
import { Section } from "@/components/platform/ui/settings";

const STORED = { on: true, off: false, unset: null };

export function PromptsSection() {
  const { user, projects } = useMe();
  const save = useMutation(
    trpc.account.update.mutationOptions({ onSuccess: useRefreshMe(), scope: { id: "account" } }),
  );
  const chosen = save.isPending ? save.variables.permissionPrompts : user.permissionPrompts;
  const sending = projects.filter(({ policy }) => policy.permissionPrompts).map(({ name }) => name);
  const options = {
    on: { label: "On", description: "Answer from your inbox, on any device, or in the terminal." },
    off: { label: "Off", description: "Answer in the terminal only." },
    unset: {
      label: "Follow each project's default",
      description: sending.length > 0 ? `Now on in: ${sending.join(", ")}.` : "Now off in all of your projects.",
    },
  };
  return (
    <Section
      title="Permission prompts"
      description="When Claude Code, Codex or OpenCode asks before a command or an edit. A change reaches your running agents at once."
      action={<SaveStatus mutation={save} />}
    >
      <div>
        <Choices
          label="Send my agents' prompts to Countersign"
          options={options}
          value={chosen === null ? "unset" : chosen ? "on" : "off"}
          onChange={(choice) => save.mutate({ permissionPrompts: STORED[choice] })}
        />
        <ErrorNotice error={save.error} className="mt-3" />
      </div>
    </Section>
  );
}
