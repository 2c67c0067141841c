import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../support/agent-fixtures";
import { linesOf, sessionThatIs, sessionWhere } from "../support/sessions";
import { beginStory, type Dialect } from "./story";

const opencode: Dialect = {
  make: "opencode",
  shell: (command) => ({ tool: "bash", input: { command, description: "A command" } }),
  write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  ownTool: (name, input) => ({ tool: `countersign_${name}`, input }),
  present: (plan) => [{ tool: "submit_plan", input: { plan } }],
  settings: [".config/opencode/opencode.json", ".config/opencode/plugins/countersign.js"],
};

test("OpenCode is held, even if its hooks crash", async ({ machine, team, desk }) => {
  const story = await beginStory({ machine, team, desk }, opencode);
  const run = () => story.run("run", "Work.");
  await story.connect();
  expect(await story.doctor()).toMatchObject({ status: "ok" });
  await story.holdsWrites(run);
  await story.holdsWritesAfterCrash(run);
  await story.disconnect();
});

test("OpenCode in a terminal goes from a plan to a result", async ({ machine, team, desk }) => {
  const story = await beginStory({ machine, team, desk }, opencode, { permissionPrompts: true });
  const file = join(machine.home, opencode.settings[0]);
  const permission = { bash: { "mkdir *": "ask" } };
  machine.write(file, JSON.stringify({ ...JSON.parse(machine.read(file)), permission }));
  await story.connect();
  const session = await story.getsPlanApproved(() => story.open("--agent", "plan", "--prompt", "Plan a cart."));
  expect(story.model.requests[0].news).toContain("call submit_plan");
  const reply = (text: string) => story.takesReply(session, text);
  await story.getsResultReviewed(reply);
  await story.asksPermission(session, opencode.shell);
  await story.stops(session, reply, {
    tool: "task",
    input: { description: "Help", prompt: "Help.", subagent_type: "general" },
  });
  await story.hears("You are no longer stopped");
  await sessionWhere(team, (now) => linesOf(now).at(-1) === "answer: Done.");

  const plan = await story.takesTask(session, "Add a till", (plan) => opencode.present(plan)[0]);
  const asked = story.model.requests.length;
  await team.agent.api.review.withdraw.mutate({ id: plan.id, reason: "expired" });
  await sessionThatIs(team, "idle");
  expect(story.model.requests).toHaveLength(asked);
  story.script.push(...opencode.present("# Add a till\n\nDo it now.\n"), opencode.shell("mkdir asked"));
  await reply("One more.");
  await story.hears("The plan is not approved");
  await desk.decide(await desk.waiting("Add a till"), "approved");
  await desk.waiting("Bash: mkdir asked");
  await team.owner.api.session.stop.mutate({ id: session.id, reason: "Enough" });
  await story.hears("A person has stopped this agent");
  await expect.poll(() => desk.list("pending")).toEqual([]);
  expect(story.has("asked")).toBe(false);
});
