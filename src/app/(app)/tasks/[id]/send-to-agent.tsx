import { useMutation } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { type ListedSession, useSessions } from "@/components/agents/session-list";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Choices } from "@/components/platform/ui/choices";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Field, Textarea } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import type { TaskDetail } from "@/components/tasks/task-detail";
import { plainEndingOf } from "@/lib/agents/messages/ending";
import { taskMessage } from "@/lib/agents/messages/words";
import { takesMessages } from "@/lib/agents/sessions/session";
import { sessionQueries } from "@/lib/app/page-queries";

const isIdle = ({ activity }: ListedSession) => activity === "idle" || activity === "started";

function optionOf(row: ListedSession) {
  const { id, target, role, lastMessage } = row.session;
  const label = [role, target?.repository, target?.branch].filter(Boolean).join(" · ");
  const last = lastMessage ? `It last said: ${plainEndingOf(lastMessage, 80)}` : "";
  return [id, { label, description: `On ${target?.machine}. ${isIdle(row) ? last : "It is no longer idle."}` }];
}

function SendDialog({ task, onClose }: { task: TaskDetail; onClose: () => void }) {
  const { me, nameOf } = usePeople();
  const router = useRouter();
  const { sessions } = useSessions(sessionQueries(task.projectId).sessions);
  const [id, setId] = useState<string>();
  // The chosen agent stays chosen when it gets busy, as it does when only the answer to Send was lost.
  const offered = sessions?.filter(
    (row) => row.session.ownerId === me.id && takesMessages(row.session) && (isIdle(row) || row.session.id === id),
  );
  if (!id && offered?.[0]) setId(offered[0].session.id);
  const [edited, setEdited] = useDraft(`task-message:${task.id}`);
  // Fixed when the dialog opens, so that nobody can change what is sent while it is being read.
  const [proposed] = useState(() => taskMessage(task));
  const text = edited || proposed;
  const send = useMutation(
    trpc.session.send.mutationOptions({
      onSuccess(_, { id }) {
        setEdited("");
        router.push(`/agents/${id}`);
      },
    }),
  );
  const from = task.assigneeId && task.assigneeId !== me.id ? `, instead of ${nameOf(task.assigneeId)}` : "";
  return (
    <Dialog
      title="Send to an agent"
      description={id && `The task is then assigned to you${from}.`}
      onClose={onClose}
      wide
    >
      {offered?.length === 0 && (
        <p className="text-muted">
          None of your agents in this project is idle. Start Claude Code, Codex or OpenCode in a connected repository,
          and it shows here.
        </p>
      )}
      {id && offered && offered.length > 0 && (
        <Form onSubmit={() => send.mutate({ id, text, taskId: task.id })}>
          <Choices label="Agent" options={Object.fromEntries(offered.map(optionOf))} value={id} onChange={setId} />
          <Field label="Message" hint="The agent gets this as your own words, so read it first.">
            <Textarea required value={text} onChange={({ target }) => setEdited(target.value)} />
          </Field>
          <ErrorNotice error={send.error} />
          <DialogActions>
            <Button onClick={onClose}>Back</Button>
            <Button type="submit" variant="primary" busy={send.isPending}>
              Send
            </Button>
          </DialogActions>
        </Form>
      )}
    </Dialog>
  );
}

export function SendToAgent({ task }: { task: TaskDetail }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Bot} className="self-start" onClick={() => setOpen(true)}>
        Send to an agent
      </Button>
      {isOpen && <SendDialog task={task} onClose={() => setOpen(false)} />}
    </>
  );
}
