import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../support/agent-fixtures";
import { eventually } from "../support/eventually";
import { linesOf, pausedStep, sessionThatIs, sessionWhere } from "../support/sessions";
import { beginStory, type Dialect } from "./story";

/** Its newer models call tools from scripts. */
const script = (tool: string, input: unknown) => ({
  tool: "exec",
  input: `text(await tools.${tool}(${JSON.stringify(input)}))`,
});

const codex: Dialect = {
  make: "codex",
  shell: (cmd) => script("exec_command", { cmd }),
  write: (path, text) => script("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+${text}\n*** End Patch`),
  ownTool: (tool, input) => ({ tool, input, namespace: "mcp__countersign" }),
  present: (plan) => [`Here it is.\n<proposed_plan>\n${plan}</proposed_plan>`],
  settings: [".codex/config.toml", ".codex/hooks.json"],
};

async function planIn(terminal, story) {
  await terminal.shows("GPT-6.2");
  await story.type("/plan Plan a cart.");
}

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
  await story.holdsWritesAfterCrash(async () => {
    await run();
    const asked = story.model.requests.length;
    await story.run("exec", "Implement the plan.");
    expect(story.model.requests).toHaveLength(asked);
  });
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
  const session = await story.getsPlanApproved(() => planIn(terminal, story));
  const reply = (text: string) => story.takesReply(session, text);
  // Yes in its dialog, which is still open, sends this. That must not put the unedited plan up for review again.
  await reply("Implement the plan.");
  await sessionWhere(team, (now) => linesOf(now).at(-1) === "answer: Done.");
  expect(await desk.list("pending")).toEqual([]);
  await story.getsResultReviewed(reply);
  await story.asksPermission(session, codex.shell);
  await story.stops(session, reply);
  await story.hears("You are no longer stopped");
  await sessionWhere(team, (now) => linesOf(now).at(-1) === "answer: Done.");

  const { id } = session;
  const { session: sessions } = team.owner.api;
  const [{ transcript }] = machine
    .stored("sessions")
    .flatMap((folder) => readdirSync(folder).map((name) => JSON.parse(machine.read(join(folder, name)))))
    .filter((each) => each.transcript);
  const interruptions = () => machine.read(transcript).split('"type":"turn_aborted"').length - 1;
  async function stopEndsTurn(goOn = () => {}) {
    const before = interruptions();
    await sessions.stop.mutate({ id, reason: "Enough" });
    await sessionThatIs(team, "stopped");
    goOn();
    await expect.poll(interruptions).toBe(before + 1);
  }

  // The stop meets a model that goes on calling tools, and then a permission that waits in either place.
  const late = pausedStep(codex.shell("touch late.sh"));
  story.script.push(late.step, codex.shell("touch later.sh"));
  await reply("Go on.");
  await late.reached;
  await stopEndsTurn(late.go);
  story.script.push(codex.shell("mkdir asked"));
  await sessions.resume.mutate({ id });
  await desk.waiting("Bash: mkdir asked");
  await stopEndsTurn();
  await expect.poll(() => desk.list("pending")).toEqual([]);
  story.script.push(codex.shell("mkdir local"));
  await sessions.resume.mutate({ id });
  await team.agent.api.review.withdraw.mutate({ id: (await desk.waiting("Bash: mkdir local")).id, reason: "expired" });
  await terminal.shows("Yes, proceed");
  await stopEndsTurn();
  expect(["later.sh", "asked", "local"].filter(story.has)).toEqual([]);

  await sessions.resume.mutate({ id });
  await story.takesTask(session, "Add a till", (markdown) => codex.ownTool("submit_plan", { markdown }));
});

test("without its daemon, Esc withdraws a plan, and Codex's own dialog starts the work, in a new session too", async ({
  machine,
  team,
  desk,
}) => {
  const story = await beginStory({ machine, team, desk }, codex);
  await story.connect();
  const terminal = story.open("--no-daemon");
  story.script.push(...codex.present("# Give up\n"));
  await planIn(terminal, story);
  const { id } = await desk.waiting("Give up");
  terminal.press("\x1b");
  await expect.poll(async () => (await desk.get(id)).state).toBe("withdrawn");
  await sessionThatIs(team, "idle");

  const session = await story.getsPlanApproved(
    () => story.type("Plan a cart. Start again."),
    () => terminal.shows("Yes, clear context").then(() => terminal.press("2")),
  );
  await story.takesReply(session, "Blue.");
});
