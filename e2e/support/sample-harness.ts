import { agentFile, commitAll, installVcm, vcmLike } from "./harness";
import type { Machine } from "./machine";
import { unpack } from "./packs";
import type { Team } from "./team";

const WIDE = "wide".repeat(30);
export const SECURITY = ".claude/agents/security.md";

/** Connects a checkout whose harness has something for every view of the Studio, and names that overflow. */
export async function connectSampleHarness(machine: Machine, team: Team) {
  unpack(vcmLike("0.5.0", "Use pnpm for packages."), machine.repository);
  commitAll(machine, "Install VCM");
  machine.write(SECURITY, agentFile("security", "Look for holes. <example>Kept</example>", "tools: grep\n"));
  machine.write(`.claude/agents/${WIDE}.md`, agentFile(WIDE, WIDE, `model: ${WIDE}\n`));
  machine.write(".claude/rules/packages.md", "Use yarn for packages.\n");
  machine.write(
    ".mcp.json",
    JSON.stringify({ mcpServers: { db: { command: WIDE, env: { DB_PASSWORD: "swordfish" } } } }),
  );
  commitAll(machine, "Add our own");
  const PATH = installVcm(machine, "0.6.0", vcmLike("0.6.0", "The new rule."));
  await machine.connect({ env: { ...team.agent.env, PATH } });
}
