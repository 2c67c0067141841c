import { useMutation } from "@tanstack/react-query";
import { Play, RotateCcw, Square } from "lucide-react";
import { useState } from "react";
import { useProject } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { ErrorNotice } from "@/components/platform/ui/notice";
import type { Control } from "@/lib/harness/engineer/engineer";
import type { Engineer } from "./use-engineer";

type Props = { projectId: string; engineer: Engineer; isOutdated?: boolean };

/** Renders bare buttons. Put it inside a wrapping flex row. */
export function EngineerControls({ projectId, engineer: { chat, host, obstacle }, isOutdated }: Props) {
  const [isAsking, setAsking] = useState(false);
  const controlling = useMutation(trpc.engineer.control.mutationOptions({ onSuccess: () => setAsking(false) }));
  const mayAlwaysStop = useProject(projectId)?.role === "owner" && host?.online;
  if (!chat || !host) return null;
  const isStopped = chat.state.status === "stopped";
  const propsFor = (control: Control) => ({
    size: "sm" as const,
    busy: controlling.isPending && controlling.variables.control === control,
    disabledReason: obstacle,
    onClick: () => controlling.mutate({ projectId, control }),
  });
  return (
    <>
      {(isStopped || isOutdated) && (
        <Button icon={Play} {...propsFor("resume")}>
          Resume
        </Button>
      )}
      <Button variant="ghost" icon={RotateCcw} {...propsFor("restart")} onClick={() => setAsking(true)}>
        Restart
      </Button>
      {!isStopped && (
        <Button variant="ghost" icon={Square} {...propsFor("stop")} disabledReason={!mayAlwaysStop && obstacle}>
          Stop
        </Button>
      )}
      {isAsking ? (
        <ConfirmDialog
          title="Restart the Harness Engineer?"
          action="Restart it"
          mutation={controlling}
          onConfirm={propsFor("restart").onClick}
          onClose={() => setAsking(false)}
        >
          It forgets this conversation, and the chat is deleted for everybody. Its change sets and issue drafts stay.
        </ConfirmDialog>
      ) : (
        <ErrorNotice error={controlling.error} className="basis-full" />
      )}
    </>
  );
}
