import { useState } from "react";
import type { Refresh } from "@/components/agents/use-refreshes";
import { Button } from "@/components/platform/ui/button";
import { CopyBlock } from "@/components/platform/ui/copy-button";
import { Dialog } from "@/components/platform/ui/dialog";

const WAYS = {
  resume: { label: "Resume", effect: "It keeps the conversation, and loads everything again but its own agent file." },
  restart: { label: "Restart", effect: "It starts a new conversation, with the whole harness as it is now." },
};

type Props = { way: keyof typeof WAYS; commands: NonNullable<Refresh["commands"]> };

/** Countersign cannot control a session in a terminal, so this shows the command to run there. */
export function SessionCommand({ way, commands }: Props) {
  const [isOpen, setOpen] = useState(false);
  const { label, effect } = WAYS[way];
  return (
    <>
      <Button size="sm" variant="ghost" onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Dialog
          title={`${label} this session`}
          description={`Leave it with /exit, then run this in its terminal. ${effect}`}
          onClose={() => setOpen(false)}
        >
          <CopyBlock text={commands[way]} label="the command" />
        </Dialog>
      )}
    </>
  );
}
