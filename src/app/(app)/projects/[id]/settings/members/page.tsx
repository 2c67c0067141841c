"use client";

import { UserRoundPlus } from "lucide-react";
import { useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { Button } from "@/components/platform/ui/button";
import { Section } from "@/components/platform/ui/settings";
import { PolicyWarnings } from "../policy-warnings";
import { Invitations } from "./invitations";
import { InviteDialog } from "./invite-dialog";
import { MemberRow } from "./member-row";

export default function MembersPage() {
  const { role, members, policy } = useCurrentProject();
  const [inviting, setInviting] = useState(false);
  return (
    <>
      <div className="flex flex-col gap-3">
        <Section
          title="Members"
          description="Owners manage the project, reviewers decide and connect agents, and viewers read."
          action={
            <Button
              variant="primary"
              icon={UserRoundPlus}
              disabledReason={role !== "owner" && "Only an owner can invite people."}
              onClick={() => setInviting(true)}
            >
              Invite
            </Button>
          }
        >
          {members.map((member) => (
            <MemberRow key={member.id} member={member} />
          ))}
        </Section>
        <PolicyWarnings policy={policy} members={members} />
      </div>
      {role === "owner" && <Invitations />}
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </>
  );
}
