import { useMutation } from "@tanstack/react-query";
import { CircleDot, CircleOff, GitBranch } from "lucide-react";
import { useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useMe, useNames } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Avatar } from "@/components/platform/ui/avatar";
import { Badge } from "@/components/platform/ui/badge";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { Link } from "@/components/platform/ui/link";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row } from "@/components/platform/ui/settings";
import { type CheckoutView, MAX_WORKTREES, type WorktreeView } from "@/lib/repositories/checkout";
import { useStudio, useStudioUrls } from "../studio";
import { List } from "./rows";

export const worktreeLabel = ({ branch, path, isMain }: WorktreeView) =>
  `${branch ?? `${path.split(/[\\/]/).at(-1)}, detached`}${isMain ? "" : " (worktree)"}`;

export function OnlineBadge({ online }: { online: boolean }) {
  return (
    <Badge tone={online ? "success" : "neutral"} icon={online ? CircleDot : CircleOff}>
      {online ? "Online" : "Offline"}
    </Badge>
  );
}

function Forget({ checkout: { id, machine } }: { checkout: CheckoutView }) {
  const [isAsking, setIsAsking] = useState(false);
  const forget = useMutation(trpc.checkout.forget.mutationOptions());
  return (
    <>
      <Button size="sm" onClick={() => setIsAsking(true)}>
        Forget
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={`Forget the checkout on ${machine}?`}
          action="Forget"
          mutation={forget}
          onConfirm={() => forget.mutate({ id })}
          onClose={() => setIsAsking(false)}
        >
          Its scans are deleted from the server. It comes back if it is still connected when it is next online.
        </ConfirmDialog>
      )}
    </>
  );
}

function WorktreeLine({ worktree }: { worktree: WorktreeView }) {
  const { id, scannedAt, failure, findings } = worktree;
  return (
    <li className="flex gap-2 text-sm">
      <GitBranch className="mt-0.5 text-faint" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <Link href={useStudioUrls().to("", { at: id })} className="link">
          {worktreeLabel(worktree)}
        </Link>
        <span className="text-faint">
          {" "}
          ·{" "}
          {scannedAt ? (
            <>
              scanned <RelativeTime date={scannedAt} />
            </>
          ) : (
            "not scanned yet"
          )}
        </span>
        {[failure ?? [], findings.map(({ message }) => message)].flat().map((message) => (
          <p key={message} className="text-warning">
            {message}
          </p>
        ))}
      </div>
    </li>
  );
}

export function Checkouts() {
  const { checkouts, checkout: chosen } = useStudio();
  const { role } = useCurrentProject();
  const { user } = useMe();
  const names = useNames();
  return (
    <List title="Checkouts" items={checkouts} first={10}>
      {(checkout) => (
        <div key={checkout.id}>
          <Row
            leading={<Avatar name={names.get(checkout.ownerId) ?? ""} />}
            label={names.get(checkout.ownerId)}
            description={`${checkout.machine}: ${checkout.path}`}
          >
            {checkout.repositoryId !== chosen.repositoryId && <Badge>{checkout.repository}</Badge>}
            <OnlineBadge online={checkout.online} />
            {!checkout.online && (role === "owner" || checkout.ownerId === user.id) && <Forget checkout={checkout} />}
          </Row>
          {checkout.worktrees.length >= MAX_WORKTREES && (
            <p className="mt-2 pl-9 text-sm text-warning">
              This checkout is at the limit of {MAX_WORKTREES} worktrees. Any others are not listed or scanned. Remove
              unused ones with <code className="code">git worktree remove</code>.
            </p>
          )}
          <ul className="mt-2 flex flex-col gap-1.5 pl-9">
            {checkout.worktrees.map((worktree) => (
              <WorktreeLine key={worktree.id} worktree={worktree} />
            ))}
          </ul>
        </div>
      )}
    </List>
  );
}
