// An MCP client for one test, over either transport.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { onTestFinished } from "vitest";
import { BIN } from "./server";

async function connect(transport: Transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    client,
    /** The text of a tool's answer. */
    say: async (name: string, input = {}): Promise<string> =>
      (await client.callTool({ name, arguments: input })).content[0].text,
  };
}

export const mcpOverHttp = ({ url }: { url: string }, { headers }: { headers: HeadersInit }) =>
  connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit: { headers } }));

export const mcpOverStdio = (cwd: string, env: Record<string, string>) =>
  connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd, env }));

/** The line of JSON with which an answer begins. */
export const factsIn = (text: string) => JSON.parse(text.split("\n")[0]);
