import { expect } from "vitest";
import { testOnSharedServer as test } from "../support/agent-fixtures";
import { beginStory, type Dialect } from "./story";

const write = (file_path: string, content: string) => ({ tool: "write_file", input: { file_path, content } });

const gemini: Dialect = {
  make: "gemini",
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  write,
  ownTool: (name, input) => ({ tool: `mcp_countersign_${name}`, input }),
  present: (plan) => [
    ({ text }) => write(`${/ONLY within: `(.+?)`/.exec(text)[1]}cart.md`, plan),
    { tool: "exit_plan_mode", input: { plan_filename: "cart.md" } },
  ],
  settings: [".gemini/settings.json"],
};

test("Gemini CLI is held, even if a wait expires or its hooks crash", async ({ machine, team, desk }) => {
  const story = await beginStory({ machine, team, desk }, gemini);
  const run = () => story.run("--yolo", "--prompt", "Work.");
  await story.connect("--wait-limit", "1s");
  expect(await story.doctor()).toMatchObject({ status: "ok" });
  await story.holdsWrites(run);

  // With nobody at a terminal, it approves any plan that its hook lets through.
  const plan = "# Nobody looks\n";
  story.script.push(
    write("cart.md", plan),
    ({ news }) => write(/by its full path: (.+?\.md)/.exec(news)[1], plan),
    gemini.present(plan).at(-1),
  );
  await story.run("--approval-mode", "plan", "--prompt", "Plan.");
  expect(await desk.list()).toMatchObject([{ title: "Nobody looks", state: "withdrawn" }]);
  expect(story.model.requests.at(-1).text).not.toContain("Plan approved");

  await story.holdsWritesAfterCrash(run);
  await story.disconnect();
});

test("Gemini CLI in a terminal goes from a plan to a result", async ({ machine, team, desk }) => {
  const story = await beginStory({ machine, team, desk }, gemini);
  await story.connect();
  const session = await story.getsPlanApproved(
    () => story.open("--approval-mode", "plan", "--prompt-interactive", "Plan a cart."),
    () => story.choose("Yes, automatically accept edits"),
  );
  await story.refusesReply(session);
  await story.getsResultReviewed(story.type);
  await story.stops(session, story.type);
});
