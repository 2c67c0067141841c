"use client";

import { Lock } from "lucide-react";
import { JoinCommands } from "@/components/identity/project/commands";
import { useServerAddress } from "@/components/identity/project/connect-guide";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { Notice } from "@/components/platform/ui/notice";
import { Section } from "@/components/platform/ui/settings";
import { mayReview } from "@/lib/identity/projects/roles";
import { Repositories } from "./repositories";
import { Tokens } from "./tokens";

export default function AgentsPage() {
  const { role } = useCurrentProject();
  const server = useServerAddress();
  return (
    <>
      {mayReview(role) ? (
        <Section
          title="Connect a repository"
          description="One connector serves all the repositories that you connect, with Claude Code, Codex, OpenCode, Gemini CLI and Copilot CLI."
        >
          <JoinCommands server={server} />
        </Section>
      ) : (
        <Notice icon={Lock}>Viewers cannot connect agents. Ask an owner to make you a reviewer.</Notice>
      )}
      <Repositories />
      <Tokens />
    </>
  );
}
