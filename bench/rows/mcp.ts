// MCP with the official client, over both transports, at 1,000 and 10,000 tasks.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { agentFile } from "../../e2e/support/harness";
import { BIN } from "../../e2e/support/server";
import type { Row } from "../support/bench";
import { planOf, words } from "../support/inputs";
import { medianTimes } from "../support/measure";
import { type Project, smallAndLarge } from "../support/projects";

const PLAN = planOf(words(4), 5_000);

const TRANSPORTS = {
  stdio: ({ machine: { repository, home } }: Project) =>
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: repository, env: { HOME: home } }),
  HTTP: ({ server, team }: Project) =>
    new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit: { headers: team.agent.headers } }),
};

/** Each tool's input. `id` is a task of the caller's. */
const TOOLS = {
  submit_plan: ({ index }) => ({ markdown: `${PLAN}${index}`, waitSeconds: 0 }),
  ask: ({ index }) => ({ question: `Which store, ${index}?`, waitSeconds: 0 }),
  wait_for_decision: ({ reviewId }) => ({ id: reviewId, waitSeconds: 0 }),
  list_tasks: () => ({ search: "item" }),
  get_task: ({ id }) => ({ id }),
  create_task: ({ index }) => ({ title: `Follow up ${index}` }),
  edit_task: ({ id, index }) => ({ id, title: `Renamed ${index}` }),
  move_task: ({ id, index }) => (index % 2 ? { id, to: "resume" } : { id, to: "blocked", reason: "No key" }),
  hand_off: ({ id, index }) => ({ taskId: id, to: ["gate-reviewer", "project-manager"][index % 2] }),
  propose_changes: ({ index }) => ({
    title: "Add an agent",
    files: [{ path: ".claude/agents/asked.md", content: agentFile("asked", `Rule ${index}.`) }],
  }),
  draft_issue: ({ index }) => ({ title: `Fault ${index}`, problem: PLAN, repository: "example/tool" }),
};

export default (async (bench) => {
  const projects = await bench.shared(smallAndLarge);
  for (const [over, transportTo] of Object.entries(TRANSPORTS)) {
    const callers = new Map();
    async function connect(project: Project) {
      const client = new Client({ name: "bench", version: "1" });
      bench.afterwards(() => client.close());
      await client.connect(transportTo(project));
      await client.listTools();
      callers.set(project, { client, reviewId: project.review.id });
    }
    const start = await medianTimes(projects, connect, { samples: 3, warmUps: 0 });
    bench.report({ name: `Over ${over}: start, until the tools are listed`, ...start });
    for (const [{ agent }, caller] of callers) caller.id = (await agent.task.create.mutate({ title: "To change" })).id;

    for (const [name, inputOf] of Object.entries(TOOLS)) {
      async function call(caller, index: number) {
        const { isError, content } = await caller.client.callTool({ name, arguments: inputOf({ ...caller, index }) });
        if (isError) throw new Error(`${name}: ${content[0].text}`);
      }
      const medians = await medianTimes([...callers.values()], call, { samples: 5, warmUps: 1 });
      bench.report({ name: `Over ${over}: ${name}`, ...medians });
    }
  }
}) satisfies Row;
