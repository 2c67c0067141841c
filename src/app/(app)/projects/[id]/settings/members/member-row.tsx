import { useMutation } from "@tanstack/react-query";
import { UserRoundX } from "lucide-react";
import { useState } from "react";
import { useRefreshMe } from "@/components/account/refresh-me";
import { useMe } from "@/components/data/hooks";
import { trpc } from "@/components/data/trpc";
import { useCurrentProject } from "@/components/project/current-project";
import { ROLE_OPTIONS } from "@/components/project/roles";
import { Avatar } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Select } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/notice";
import { Row } from "@/components/ui/settings";
import type { ProjectView } from "@/lib/events/live";
import { ROLES, type Role } from "@/lib/project/roles";

export function MemberRow({ member }: { member: ProjectView["members"][number] }) {
  const project = useCurrentProject();
  const isMe = useMe().user.id === member.id;
  const [confirming, setConfirming] = useState<"removal" | Role>();
  const refreshMe = useRefreshMe();
  const onSuccess = () => refreshMe().then(() => setConfirming(undefined));
  const setRole = useMutation(trpc.member.setRole.mutationOptions({ onSuccess }));
  const remove = useMutation(trpc.member.remove.mutationOptions({ onSuccess }));
  const who = { projectId: project.id, userId: member.id };
  return (
    <div>
      <Row
        leading={<Avatar name={member.name} size="lg" className="max-sm:hidden" />}
        label={
          <>
            {member.name} {isMe && <Badge>You</Badge>}
          </>
        }
        description={
          <span className="block truncate" title={member.email}>
            {member.email}
          </span>
        }
      >
        {project.role === "owner" ? (
          <>
            <Select
              aria-label={`Role of ${member.name}`}
              value={setRole.isPending ? setRole.variables.role : member.role}
              onChange={({ target }) => {
                const role = target.value as Role;
                if (isMe) setConfirming(role);
                else setRole.mutate({ ...who, role });
              }}
            >
              {ROLES.map((role) => (
                <option key={role} value={role}>
                  {ROLE_OPTIONS[role].label}
                </option>
              ))}
            </Select>
            <Button
              variant="ghost"
              size="icon"
              icon={UserRoundX}
              aria-label={`Remove ${member.name}`}
              className={`-mr-2 touch:-ml-1 ${isMe ? "invisible" : ""}`}
              onClick={() => setConfirming("removal")}
            />
          </>
        ) : (
          <span className="text-muted text-sm">{ROLE_OPTIONS[member.role].label}</span>
        )}
      </Row>
      {!isMe && <ErrorNotice error={setRole.error} className="mt-3" />}
      {confirming === "removal" && (
        <ConfirmDialog
          title={`Remove ${member.name}?`}
          action="Remove"
          mutation={remove}
          onConfirm={() => remove.mutate(who)}
          onClose={() => setConfirming(undefined)}
        >
          They and their agents lose access at once. Their comments and decisions stay.
        </ConfirmDialog>
      )}
      {confirming && confirming !== "removal" && (
        <ConfirmDialog
          title="Stop being an owner?"
          action={`Become a ${confirming}`}
          mutation={setRole}
          onConfirm={() => setRole.mutate({ ...who, role: confirming })}
          onClose={() => setConfirming(undefined)}
        >
          Only another owner can give the role back to you.
        </ConfirmDialog>
      )}
    </div>
  );
}
