import { useMutation } from "@tanstack/react-query";
import { ArrowUp, Hand } from "lucide-react";
import { type Engineer, messageDraftOf } from "@/components/harness/engineer/use-engineer";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Textarea } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { worktreeLabel } from "../parts/checkouts";
import { useStudio } from "../studio";

export function Composer({ engineer: { chat, host, obstacle } }: { engineer: Engineer }) {
  const { id: projectId } = useCurrentProject();
  const { user } = useMe();
  const { checkout, worktree } = useStudio();
  const [text, setText] = useDraft(messageDraftOf(projectId));
  const asking = useMutation(trpc.engineer.ask.mutationOptions());
  const interrupting = useMutation(trpc.engineer.control.mutationOptions());
  const cannotStart =
    !host && checkout.ownerId !== user.id && "Choose a checkout of your own above, to start it there.";
  const reason = obstacle || cannotStart;
  if (reason) return <p className="border-t px-4 py-3 text-muted text-sm">{reason}</p>;

  const target = host && host.id !== checkout.id ? (host.worktrees[0] ?? worktree) : worktree;
  function send() {
    if (asking.isPending || !text.trim()) return;
    setText("");
    const giveBack = () => setText(text);
    asking.mutateAsync({ projectId, worktreeId: target.id, text }).then(({ sent }) => sent || giveBack(), giveBack);
  }
  return (
    <Form onSubmit={send} className="flex flex-col gap-2 border-t p-3">
      <ErrorNotice error={asking.error ?? interrupting.error} />
      <Textarea
        aria-label="Message to the Harness Engineer"
        placeholder="What do your agents get wrong?"
        className="max-h-40! resize-none"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="flex items-center gap-2">
        <p className="min-w-0 flex-1 truncate text-faint text-sm">For {worktreeLabel(target)}</p>
        {chat?.state.status === "working" && (
          <Button
            icon={Hand}
            busy={interrupting.isPending}
            onClick={() => interrupting.mutate({ projectId, control: "interrupt" })}
          >
            Interrupt
          </Button>
        )}
        <Button type="submit" variant="primary" icon={ArrowUp} busy={asking.isPending} title="Ctrl or ⌘ + Enter">
          Send
        </Button>
      </div>
    </Form>
  );
}
