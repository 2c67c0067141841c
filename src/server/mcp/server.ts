import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { RELEASE } from "@/lib/release";
import type { Tool, ToolContext } from "./tool";

const INSTRUCTIONS =
  "Countersign is where your team reviews what you want to do. Unless you are in a plan mode that presents the plan by itself, call submit_plan before you start work that needs a plan, and wait until it is approved. Only people can decide; no tool here can.";

export function createMcpServer(
  tools: Tool[],
  contextFor: (signal: AbortSignal) => ToolContext | Promise<ToolContext>,
) {
  const server = new McpServer(
    { name: "countersign", version: RELEASE },
    { instructions: tools.some(({ name }) => name === "submit_plan") ? INSTRUCTIONS : undefined },
  );
  for (const { name, description, input, readOnly, run } of tools) {
    const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
    server.registerTool(name, { description, inputSchema: input, annotations }, async (values, { signal }) => {
      const result = await run(values, await contextFor(signal));
      return {
        content: [{ type: "text", text: typeof result === "string" ? result : JSON.stringify(result ?? { ok: true }) }],
      };
    });
  }
  return server;
}
