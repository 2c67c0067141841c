import { expect } from "vitest";
import { testOnSharedServer as test } from "../support/agent-fixtures";
import { beginStory, type Dialect } from "./story";

const shell = (command: string) => ({ tool: "bash", input: { command, description: "A command" } });
const write = (path: string, file_text: string) => ({ tool: "create", input: { path, file_text } });

const copilot: Dialect = {
  make: "copilot",
  shell,
  write,
  ownTool: (name, input) => ({ tool: `countersign-${name}`, input }),
  present: (plan) => [
    ({ text }) => {
      const [path] = /\/\S+\/plan\.md/.exec(text);
      const revision = { path, old_str: "# Add a cart", new_str: plan.split("\n")[0] };
      return text.includes("Created file") ? { tool: "edit", input: revision } : write(path, plan);
    },
    { tool: "exit_plan_mode", input: { summary: "A cart" } },
  ],
  settings: [".copilot/hooks/countersign.json", ".copilot/mcp-config.json"],
};

test("Copilot CLI is held, even if its hooks crash", async ({ machine, team, desk }) => {
  const story = await beginStory({ machine, team, desk }, copilot);
  const run = () => story.run("--allow-all-tools", "--prompt", "Work.");
  await story.connect();
  expect(await story.doctor()).toMatchObject({ status: "ok" });
  await story.holdsWrites(run);
  await story.holdsWritesAfterCrash(run);
  await story.disconnect();
});

test("Copilot CLI in a terminal goes from a plan to a result", async ({ machine, team, desk }) => {
  const story = await beginStory({ machine, team, desk }, copilot);
  await story.connect();
  const session = await story.getsPlanApproved(
    () => story.open("--plan", "--allow-tool=write", "--interactive", "Plan a cart."),
    () => story.choose("Accept plan and continue in Interactive", "2"),
  );
  await story.refusesReply(session);
  await story.getsResultReviewed(story.type);
  const subagent = {
    name: "helper",
    description: "Help",
    prompt: "Help.",
    agent_type: "general-purpose",
    mode: "sync",
  };
  await story.stops(session, story.type, { tool: "task", input: subagent });
});
