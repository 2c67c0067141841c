import type { Command } from "commander";

export function addMcp(program: Command) {
  program
    .command("mcp")
    .description("serve MCP over stdio, for the checkout in the current folder")
    .action(async () => {
      const [{ createMcpServer }, { TOOLS }, { serveOverStdio }] = await Promise.all([
        import("@/server/mcp/server"),
        import("@/server/mcp/tools"),
        import("@/connector/mcp/stdio"),
      ]);
      await serveOverStdio(TOOLS, createMcpServer);
    });
}
