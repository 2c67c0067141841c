import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ROLE_OPTIONS } from "@/components/identity/project/roles";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Choices } from "@/components/platform/ui/choices";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import type { Role } from "@/lib/identity/projects/roles";
import { isLoopback } from "@/lib/platform/loopback";
import { withArticle } from "@/lib/platform/text/english";
import { ShownOnce } from "../shown-once";

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const project = useCurrentProject();
  const [role, setRole] = useState<Role>("reviewer");
  const invite = useMutation(trpc.invitation.create.mutationOptions());
  if (invite.isSuccess) {
    const { url } = invite.data;
    return (
      <ShownOnce title="Send this link" label="the invitation link" secret={url} onClose={onClose}>
        <p>It lets one person join as {withArticle(role)}.</p>
        {isLoopback(url) && (
          <Notice tone="warning" className="text-ink">
            This address works only on the server's own machine. For teammates elsewhere, start the server with{" "}
            <code className="code">--host</code> or <code className="code">--public-url</code>.
          </Notice>
        )}
      </ShownOnce>
    );
  }
  return (
    <Dialog title="Invite a teammate" description="You get a link to send them. No email is sent." onClose={onClose}>
      <Choices label="Role" options={ROLE_OPTIONS} value={role} onChange={setRole} />
      <ErrorNotice error={invite.error} className="mt-3" />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          busy={invite.isPending}
          onClick={() => invite.mutate({ projectId: project.id, role })}
          data-autofocus
        >
          Create link
        </Button>
      </DialogActions>
    </Dialog>
  );
}
