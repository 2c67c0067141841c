// Agents run shell commands in a sandbox, and their hooks and MCP servers outside it.

/** Codex's sandbox has no network at all. Claude Code's has only a proxy, which asks the user or follows a list. */
export function currentSandbox(): "codex" | "claude" | null {
  if (process.env.CODEX_SANDBOX_NETWORK_DISABLED) return "codex";
  return process.env.SANDBOX_RUNTIME ? "claude" : null;
}

const USE_TOOLS =
  "Use Countersign's MCP tools, which run outside the sandbox: submit_plan for `plan submit`, wait_for_decision for `plan wait`, and assure_task for `task assure`.";

export function sandboxAdvice(url: string) {
  const { hostname, port } = new URL(url);
  const setting =
    currentSandbox() === "codex"
      ? "set sandbox_workspace_write.network_access to true in Codex's config.toml"
      : `add "${hostname}${port && `:${port}`}" to sandbox.network.allowedDomains in Claude Code's settings`;
  return `The sandbox that this command runs in keeps it from the Countersign server at ${url}. ${USE_TOOLS} To let commands through, the user can ${setting}.`;
}
