import { useMutation } from "@tanstack/react-query";
import { UserRoundX } from "lucide-react";
import { useState } from "react";
import { useRefreshMe } from "@/components/identity/account/refresh-me";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ROLE_OPTIONS } from "@/components/identity/project/roles";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Avatar } from "@/components/platform/ui/avatar";
import { Badge } from "@/components/platform/ui/badge";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { Select } from "@/components/platform/ui/field";
import { Row } from "@/components/platform/ui/settings";
import type { ProjectView } from "@/lib/identity/live";
import { ROLES, type Role } from "@/lib/identity/projects/roles";
import { withArticle } from "@/lib/platform/text/english";

const CONSEQUENCES: Record<Role, string> = {
  owner: "They will be able to change the policy, erase text and remove any member, including you.",
  reviewer: "They will be able to comment, decide and connect agents, but not to manage the project.",
  viewer: "They and their agents will only be able to read.",
};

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
              value={member.role}
              onChange={({ target }) => {
                setRole.reset();
                setConfirming(target.value as Role);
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
          title={isMe ? "Stop being an owner?" : `Make ${member.name} ${withArticle(confirming)}?`}
          action={isMe ? `Become a ${confirming}` : `Make ${confirming}`}
          variant={isMe ? "danger" : "primary"}
          mutation={setRole}
          onConfirm={() => setRole.mutate({ ...who, role: confirming })}
          onClose={() => setConfirming(undefined)}
        >
          {isMe ? "Only another owner can give the role back to you." : CONSEQUENCES[confirming]}
        </ConfirmDialog>
      )}
    </div>
  );
}
