import { existsSync } from "node:fs";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../support/agent-fixtures";
import { eventually } from "../support/eventually";
import { sessionWhere } from "../support/sessions";
import { beginStory, type Dialect } from "./story";

const codex: Dialect = {
  make: "codex",
  shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
  write: (path, text) => ({
    tool: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${path}\n+${text}\n*** End Patch`,
  }),
  ownTool: (tool, input) => ({ tool, input, namespace: "mcp__countersign" }),
  present: (plan) => [`Here it is.\n<proposed_plan>\n${plan}</proposed_plan>`],
  settings: [".codex/config.toml", ".codex/hooks.json"],
};

test("Codex is shown as not held until its hooks are trusted, and is then held even if they crash", async ({
  machine,
  team,
  desk,
}) => {
  const story = await beginStory({ machine, team, desk }, codex);
  const run = () => story.run("exec", "Work.");
  expect((await machine.connect(team.agent)).stdout).toContain("Warning: Codex is not held");
  expect(await story.doctor()).toMatchObject({ status: "failed", message: expect.stringContaining("not trusted") });
  story.script.push(() => sessionWhere(team, ({ client }) => client === "Codex").then(() => "Done."));
  expect(await run()).toMatchObject({ code: 0 });
  story.model.requests.length = 0;

  await story.connect();
  expect(await story.doctor()).toMatchObject({ status: "ok" });
  await story.holdsWrites(run);
  await story.holdsWritesAfterCrash(run);
  await story.disconnect();
});

test("Codex in a terminal goes from a plan to a result", async ({ machine, team, desk }) => {
  const story = await beginStory({ machine, team, desk }, codex, { permissionPrompts: true });
  machine.write(`${machine.home}/.codex/rules/default.rules`, 'prefix_rule(pattern=["mkdir"], decision="prompt")\n');
  await story.connect();
  // The daemon that Codex would start outlives the test, and updates itself.
  story.start(["app-server", "--listen", "unix://"]);
  await eventually(() => existsSync(`${machine.home}/.codex/app-server-control/app-server-control.sock`));
  const terminal = story.open();
  const session = await story.getsPlanApproved(
    async () => {
      await terminal.shows("for shortcuts");
      terminal.press("\x1b[Z");
      await terminal.shows("Plan mode");
      await story.type("Plan a cart.");
    },
    () => story.choose("Yes, implement this plan"),
  );
  const reply = (text: string) => story.takesReply(session, text);
  await story.getsResultReviewed(reply);
  await story.asksPermission(session, codex.shell);
  await story.stops(session, reply);
  await story.hears("You are no longer stopped");
});
