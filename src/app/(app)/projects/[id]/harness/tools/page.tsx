"use client";

import { Wrench } from "lucide-react";
import { Badge } from "@/components/platform/ui/badge";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { isPersonal } from "@/lib/harness/paths";
import { FindingCounts } from "../parts/badges";
import { FileList } from "../parts/file-list";
import { LinkRow, List } from "../parts/rows";
import { useStudio, useStudioUrls } from "../studio";

const command = (text: string) => <code className="font-mono text-xs">{text}</code>;

export default function Tools() {
  const { files } = useStudio();
  const { toFile } = useStudioUrls();
  const ofKind = (...kinds: string[]) => files.filter(({ kind }) => kinds.includes(kind));
  const hooks = files.flatMap((file) => file.hooks.map((hook) => ({ file, ...hook })));
  const servers = files.flatMap(({ path, servers }) => servers.map((server) => ({ path, ...server })));
  if (hooks.length + ofKind("tool", "hook", "settings", "mcp").length === 0) {
    return (
      <EmptyState icon={Wrench} title="No tools, hooks or MCP servers">
        Hooks go in .claude/settings.json, MCP servers in .mcp.json, and scripts for agents in .ai/tools/.
      </EmptyState>
    );
  }
  const hookRow = ({ file, event, matcher, type, action, line }: (typeof hooks)[number], index: number) => (
    <LinkRow
      key={index}
      href={toFile({ path: file.path, line })}
      title={event}
      code={`${file.path}:${line}`}
      description={command(action)}
      facts={[["Matches", matcher]]}
    >
      <FindingCounts findings={file.findings.filter(({ location }) => location.line === line)} />
      {type !== "command" && <Badge>{type}</Badge>}
    </LinkRow>
  );
  return (
    <>
      <FileList title="Scripts" description="Agents run these." items={ofKind("tool")} />
      <List
        title="Hooks"
        description="The client runs these by itself. A scan never does."
        items={hooks.filter(({ file }) => !isPersonal(file.path))}
      >
        {hookRow}
      </List>
      <List title="MCP servers" items={servers}>
        {({ path, name, transport, action, variables, line }) => (
          <LinkRow
            key={path + name}
            href={toFile({ path, line })}
            title={name}
            code={`${path}:${line}`}
            description={command(action)}
            facts={[["Variables", variables.join(", ")]]}
          >
            <Badge>{transport}</Badge>
          </LinkRow>
        )}
      </List>
      <List
        title="Hooks of this checkout only"
        description="From settings.local.json, where Countersign puts its own."
        items={hooks.filter(({ file }) => isPersonal(file.path))}
        first={3}
      >
        {hookRow}
      </List>
      <FileList title="Hook scripts" items={ofKind("hook")} />
      <FileList
        title="Settings"
        description="Secret values are masked before they leave the machine."
        items={ofKind("settings", "mcp")}
      />
    </>
  );
}
