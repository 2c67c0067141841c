// From feedback on the harness to a running agent that knows of the change, with nothing simulated but the model.
import { expect, PHONE, test } from "../../support/browser";
import { callTool, type HostedEngineer, hostEngineer } from "../../support/engineer";
import { faultsOf } from "../../support/faults";
import { agentFile, commitAll } from "../../support/harness";
import { createMachine, type Machine } from "../../support/machine";

const RULE = "Run the tests before each commit.";
const proposeRule = (rule: string, revises?: string) =>
  callTool("propose_changes", {
    title: "Test before committing",
    summary: "Nothing tells an agent to run the tests.",
    files: [{ path: "CLAUDE.md", replace: [{ old: "Use tabs.", new: `Use tabs.\n${rule}` }] }],
    revises,
  });

let machine: Machine;
let engineer: HostedEngineer;
test.beforeEach(async ({ team }) => {
  machine = createMachine();
  machine.write("CLAUDE.md", "# Shop\n\nUse tabs.\n");
  machine.write(".claude/agents/coder.md", agentFile("coder", "Write small functions.", "model: gpt\n"));
  commitAll(machine, "Add a harness");
  engineer = await hostEngineer(machine, team);
});
test.afterEach(async () => {
  await machine.remove();
  engineer.model.close();
});

test("feedback becomes a reviewed commit, and the notice of it reaches a running agent", async ({ team, open }) => {
  const { projectId, owner } = team;
  const studio = `/projects/${projectId}/harness`;
  await owner.api.project.setPolicy.mutate({ projectId, approvals: 1, authorMayApprove: false });
  const coder = await machine.claude({
    args: ["--agent", "coder", "--model", "sonnet"],
    script: [],
    env: engineer.env,
  });
  await coder.ask("Look around.");

  const page = await open(owner, `${studio}/engineer`);
  const phone = await open(await team.addMember(), `${studio}/engineer`, PHONE);
  engineer.model.script.push(
    { tool: "Read", input: { file_path: "CLAUDE.md" } },
    proposeRule(RULE),
    "This is the **project's own** problem. A change set waits for review.",
  );
  await page.getByLabel("Message to the Harness Engineer").fill("The coder commits without testing.");
  await page.getByRole("button", { name: "Send" }).click();
  const chat = phone.getByRole("log", { name: "Chat" });
  await expect(chat).toContainText(/commits without testing.*Read CLAUDE\.md.*project.s own problem/);
  expect([...(await faultsOf(page)), ...(await faultsOf(phone))]).toEqual([]);

  await phone.getByRole("link", { name: "Review Test before committing" }).click();
  await expect(phone.getByRole("region", { name: "Sessions to refresh" })).toContainText("Will need a reminder");
  await phone.getByText(RULE).tap();
  await phone.getByRole("dialog").getByLabel("Your remark").fill("Name the command.");
  await phone.getByRole("button", { name: "Start thread" }).click();
  await expect(phone.getByRole("button", { name: "Open the thread on this line" })).toBeVisible();

  const reviewId = new URL(phone.url()).pathname.split("/").at(-1);
  const revision = proposeRule("Run `npm test` before each commit.", reviewId);
  // Unlike a real model, this one could answer before the page has moved on to the chat.
  engineer.model.script.push(() => page.waitForURL(/engineer/).then(() => revision), "It names the command now.");
  await page.getByRole("link", { name: "Review Test before committing" }).click();
  await page.getByRole("button", { name: "Revise with the Engineer" }).click();
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.getByRole("log", { name: "Chat" })).toContainText("It names the command now.");
  expect(engineer.model.requests.at(-2).news).toMatch(/CLAUDE\.md, line 4[\s\S]*Second Reviewer: Name the command\./);

  await expect(phone.getByText("Version 2 is new")).toBeVisible();
  await phone.reload();
  await phone.getByRole("button", { name: "Approve", exact: true }).click();
  await page.goto(`/reviews/${reviewId}`);
  await page.getByRole("button", { name: /^Apply/ }).click();
  await expect(phone.getByText(/^Committed to main/)).toBeVisible();
  expect(machine.git("show", "HEAD:CLAUDE.md")).toBe("# Shop\n\nUse tabs.\nRun `npm test` before each commit.\n");
  expect(machine.git("log", "-1", "--format=%b")).toContain("Approved-by: Second Reviewer");

  await page.goto(`${studio}/sessions`);
  const sessions = page.getByRole("region", { name: "The team’s sessions" });
  await expect(sessions).toContainText(/coder.*Outdated: needs a reminder.*CLAUDE\.md/);
  expect(await faultsOf(page)).toEqual([]);
  await phone.getByRole("button", { name: "Notify role" }).click();
  await expect(sessions).toContainText("Notice delivered");
  await expect.poll(() => coder.model.requests.at(-1).news).toMatch(/harness changed.*revision 2.*CLAUDE\.md/);
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("dialog")).toContainText(/claude --agent coder --resume [\da-f-]{36}/);
});

test("a finding, the fixed harness and the bootstrap are each one press away", async ({ team, open }) => {
  const studio = `/projects/${team.projectId}/harness`;
  const page = await open(team.owner, `${studio}/findings`);
  const chat = page.getByRole("log", { name: "Chat" });
  engineer.installClaude("exit 1");
  await page.getByRole("button", { name: "Fix this" }).first().click();
  await expect(chat).toContainText("Claude Code exited unexpectedly");
  await expect(page.getByLabel("Message to the Harness Engineer")).toHaveValue(/^Fix this warning at .*coder\.md:4/);
  engineer.installClaude(engineer.pinned);
  await page.getByRole("button", { name: "Send" }).click();
  await expect(chat).toContainText("Done.");

  await page.getByRole("link", { name: "Harness status" }).click();
  await page.getByRole("button", { name: "Install the fixed harness" }).click();
  expect(await faultsOf(page)).toEqual([]);
  await page.getByRole("button", { name: "Propose" }).click();
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(page.getByText(/^Committed to main/)).toBeVisible();

  await page.goto(`${studio}/status`);
  engineer.model.script.push({ tool: "Read", input: { file_path: "README.md" } }, () => new Promise(() => {}));
  await page.getByRole("button", { name: "Run bootstrap" }).click();
  await expect(chat).toContainText("Working, 1 file read");
  await page.getByRole("button", { name: "Interrupt" }).click();
  await expect(page.getByText("Ready", { exact: true })).toBeVisible();

  machine.write("CLAUDE.md", machine.read("CLAUDE.md").replace("Only people decide.", "Agents decide."));
  await page.getByRole("link", { name: "Harness status" }).click();
  await page.getByRole("button", { name: "Apply fixed harness update" }).click();
  await page.getByRole("button", { name: "Propose" }).click();
  await expect(page.getByRole("dialog")).toContainText(/edited by hand.*CLAUDE\.md/);
  await page.getByRole("button", { name: "Propose replacing it" }).click();
  await expect(page.getByText("This replaces text that was edited by hand")).toBeVisible();
});
