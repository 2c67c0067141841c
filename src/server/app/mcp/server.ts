import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { describeIssue, plainMessage } from "@/lib/platform/input-errors";
import { RELEASE } from "@/lib/platform/release";
import type { Tool, ToolContext } from "./tool";

const INSTRUCTIONS =
  "Countersign is where your team reviews what you want to do. Unless you are in a plan mode that presents the plan by itself, call submit_plan before you start work that needs a plan, and wait until it is approved. Only people can decide; no tool here can.";

const MAX_NAMED_FAULTS = 5;

const listingOf = ({ name, description, input, readOnly }: Tool) => ({
  name,
  description,
  inputSchema: z.toJSONSchema(input, { target: "draft-7", io: "input" }),
  annotations: { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false },
});

function argumentsFor({ input }: Tool, given: unknown) {
  const { data, error } = input.safeParse(given, { error: plainMessage });
  if (data) return data;
  const faults = error.issues.slice(0, MAX_NAMED_FAULTS).map(describeIssue);
  throw new Error(faults.map(({ message, field }) => (field ? `${message} (Argument: ${field})` : message)).join("\n"));
}

const answer = (text: string) => ({ content: [{ type: "text", text }] });

/** Built on the SDK's plain `Server`, since its `McpServer` writes its own validation messages. */
export function createMcpServer(
  tools: Tool[],
  contextFor: (signal: AbortSignal, meta?: object) => ToolContext | Promise<ToolContext>,
) {
  const instructions = tools.some(({ name }) => name === "submit_plan") ? INSTRUCTIONS : undefined;
  const server = new Server({ name: "countersign", version: RELEASE }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(listingOf) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    try {
      const tool = tools.find(({ name }) => name === params.name);
      if (!tool) throw new Error("Countersign has no tool of that name here.");
      const result = await tool.run(argumentsFor(tool, params.arguments ?? {}), await contextFor(signal, params._meta));
      return answer(typeof result === "string" ? result : JSON.stringify(result ?? { ok: true }));
    } catch (error) {
      return { ...answer(error instanceof Error ? error.message : String(error)), isError: true };
    }
  });
  return server;
}
