"use client";

import { Bot } from "lucide-react";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { CHAIN_ROLES } from "@/lib/platform/workflow/role-chain";
import { ROLE_TYPES } from "../parts/file-facts";
import { FileList, IN_PLUGINS } from "../parts/file-list";
import { useFiles } from "../studio";

const inChain = (name: string) => (CHAIN_ROLES as readonly string[]).indexOf(name);

export default function Agents() {
  const agents = useFiles("agent");
  if (agents.length === 0) {
    return (
      <EmptyState icon={Bot} title="No agents">
        The scan looked in .claude/agents/ and plugins/*/agents/. Add a Markdown file with a name and a description
        there.
      </EmptyState>
    );
  }
  return (
    <>
      {Object.entries(ROLE_TYPES).map(([type, { label, description }]) => (
        <FileList
          key={type}
          title={`${label}s`}
          description={description}
          items={agents.filter(({ agent }) => agent?.role === type).sort((a, b) => inChain(a.name) - inChain(b.name))}
        />
      ))}
      <FileList
        title="Project agents"
        description="A session hands work to these. Start a new session after changing one."
        items={agents.filter(({ agent, plugin }) => !agent?.role && !plugin)}
      />
      <FileList title="Plugin agents" description={IN_PLUGINS} items={agents.filter(({ plugin }) => plugin)} />
    </>
  );
}
