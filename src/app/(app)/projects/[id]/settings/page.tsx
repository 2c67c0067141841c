"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useRefreshMe } from "@/components/identity/account/refresh-me";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ROLE_OPTIONS } from "@/components/identity/project/roles";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { NameForm } from "@/components/platform/ui/name-form";
import { Row, Section } from "@/components/platform/ui/settings";

export default function GeneralSettingsPage() {
  const { id: projectId, name, role, members } = useCurrentProject();
  const { user } = useMe();
  const router = useRouter();
  const [leaving, setLeaving] = useState(false);
  const rename = useMutation(trpc.project.rename.mutationOptions({ onSuccess: useRefreshMe() }));
  const leave = useMutation(trpc.member.remove.mutationOptions({ onSuccess: () => router.replace("/") }));
  const isOnlyOwner = members.every((member) => (member.role === "owner") === (member.id === user.id));
  return (
    <>
      <Section title="Project">
        {role === "owner" ? (
          <NameForm
            id={projectId}
            label="Project name"
            name={name}
            mutation={rename}
            onSave={(name, options) => rename.mutate({ projectId, name }, options)}
          />
        ) : (
          <Row label="Project name" description={name} />
        )}
      </Section>
      <Section title="Your membership">
        <Row label={ROLE_OPTIONS[role].label} description={ROLE_OPTIONS[role].description}>
          <Button
            variant="danger"
            disabledReason={isOnlyOwner && "You are the only owner. Make somebody else an owner first."}
            onClick={() => setLeaving(true)}
          >
            Leave project
          </Button>
        </Row>
      </Section>
      {leaving && (
        <ConfirmDialog
          title={`Leave ${name}?`}
          action="Leave"
          mutation={leave}
          onConfirm={() => leave.mutate({ projectId, userId: user.id })}
          onClose={() => setLeaving(false)}
        >
          Your agents lose their access too. To come back you need a new invitation.
        </ConfirmDialog>
      )}
    </>
  );
}
