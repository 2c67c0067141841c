// Runs the real Codex on a scripted stand-in for the Responses API: emptied environment, scratch home, dummy key.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import { toolPath } from "../../scripts/test-tools.mjs";
import { homeVariables } from "./home";

type Move = string | { tool: string; input: object };

/** `model` is given the last tool result, if any, and answers with words that end the turn or with a call to one of our tools. */
export async function runCodex(
  { cwd, home, config = {} },
  model: (result: string | undefined) => Move | Promise<Move>,
) {
  let turns = 0;
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(404).end();
    const body = await json(request);
    const result = body.input.findLast(({ type }) => type === "function_call_output")?.output;
    const move = await model(Array.isArray(result) ? result.map((part) => part.text).join("\n") : result);
    const id = `turn_${++turns}`;
    const item =
      typeof move === "string"
        ? { type: "message", role: "assistant", id, content: [{ type: "output_text", text: move }] }
        : {
            type: "function_call",
            call_id: id,
            namespace: "mcp__countersign",
            name: move.tool,
            arguments: JSON.stringify(move.input),
          };
    const events = [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
    response.setHeader("content-type", "text/event-stream");
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const settings = {
    model: "scripted",
    model_provider: "scripted",
    "model_providers.scripted.name": "Scripted",
    "model_providers.scripted.base_url": `http://127.0.0.1:${server.address().port}/v1`,
    "model_providers.scripted.env_key": "DUMMY_KEY",
    "analytics.enabled": false,
    "features.plugins": false,
    check_for_update_on_startup: false,
    // Otherwise the first turn can begin before the tools have been listed.
    "mcp_servers.countersign.required": true,
    ...config,
  };
  const flags = Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${JSON.stringify(value)}`]);
  const env = { PATH: process.env.PATH, ...homeVariables(home), DUMMY_KEY: "dummy-key-for-the-scripted-model" };
  const child = spawn(process.execPath, [toolPath("codex"), "exec", ...flags, "Plan the work."], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [answer, progress, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  server.close().closeAllConnections();
  if (code !== 0) throw new Error(`Codex exited with ${code}: ${progress}`);
  return answer.trim();
}
