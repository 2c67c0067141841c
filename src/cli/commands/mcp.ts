import { type Command, Option } from "commander";

async function serveEngineer(stateFolder: string) {
  const [{ createMcpServer }, { ENGINEER_TOOLS }, { engineerToolContext }, { serveUntilLeft }] = await Promise.all([
    import("@/server/app/mcp/server"),
    import("@/server/app/mcp/tools/engineer"),
    import("@/connector/harness/engineer/tool-context"),
    import("@/connector/app/mcp/stdio"),
  ]);
  await serveUntilLeft(createMcpServer(ENGINEER_TOOLS, (signal) => engineerToolContext(stateFolder, signal)));
}

export function addMcp(program: Command) {
  program
    .command("mcp")
    .description("serve MCP over stdio, for the checkout in the current folder")
    .addOption(new Option("--engineer <state-folder>").hideHelp())
    .action(async ({ engineer }: { engineer?: string }) => {
      if (engineer) return serveEngineer(engineer);
      const [{ createMcpServer }, { TOOLS }, { serveOverStdio }] = await Promise.all([
        import("@/server/app/mcp/server"),
        import("@/server/app/mcp/tools"),
        import("@/connector/app/mcp/stdio"),
      ]);
      await serveOverStdio(TOOLS, createMcpServer);
    });
}
