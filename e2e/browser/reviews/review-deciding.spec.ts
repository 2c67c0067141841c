import { expect, type Open, PHONE, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";
import { bar, button, commentBox, outcomeOf, startLink, status, submit, thread } from "../../support/review-page";
import type { Team } from "../../support/team";

const STEPS = Array.from({ length: 40 }, (_, index) => `## Step ${index}\n\nDo thing number ${index}.`).join("\n\n");
const WIDE = `\`\`\`sh\n${"run --flag ".repeat(40)}\n\`\`\`\n\n|${" column |".repeat(12)}\n|${"-|".repeat(12)}`;
const PLAN = `# Add rate limits\n\nKeep the counters in Redis.\n\n${WIDE}\n\n${STEPS}`;
const DECISIONS = ["Reject", "Request changes", "Approve"];

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 740 } };

const requireTwoOthers = ({ owner, projectId }: Team) =>
  owner.api.project.setPolicy.mutate({ projectId, approvals: 2, authorMayApprove: false });

test("a review says what it needs, who cannot give it and how long its agent waits", async ({ team, open }) => {
  await team.addMember("Third Reviewer");
  await requireTwoOthers(team);
  const plan = await submit(team, "# Cache\n\nUse Redis.");
  const leave = new AbortController();
  const deadline = new Date(Date.now() + 7_200_000).toISOString();
  team.agent.api.review.wait.mutate({ id: plan.id, deadline }, { signal: leave.signal }).catch(() => {});
  const page = await open(await team.addMember(), plan.path);
  await expect(status(page)).toContainText("Needs 2 approvals");
  await expect(status(page)).toContainText("Authors cannot approve: Project Owner.");
  await expect(status(page)).toContainText("It stops waiting in 2h");
  await expect(page.getByRole("region", { name: "Details" })).toContainText("/src/shop-limits on laptop");
  await button(page, "Assign").click();
  await page.getByRole("menuitemradio", { name: "Third Reviewer" }).click();
  await expect(status(page)).toContainText("Assigned to Third Reviewer");
  leave.abort();
});

test("a link opened on a phone leads through sign-in to the plan, with its details folded", async ({ team, open }) => {
  const reviewer = await team.addMember();
  await team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, authorMayApprove: false });
  const plan = await submit(team, PLAN);
  await team.owner.api.review.assign.mutate({ id: plan.id, assigneeId: reviewer.id });
  const phone = await open(reviewer, "/healthz", SMALL_PHONE);
  await phone.context().clearCookies();
  await phone.goto(plan.path);
  await phone.getByLabel("Email").fill(reviewer.email);
  await phone.getByLabel("Password").fill(reviewer.password);
  await button(phone, "Sign in").tap();
  await expect(phone.getByText("Do thing number 39.")).toBeVisible();
  await expect(status(phone).getByText("Assigned to you")).toBeVisible();
  await expect(phone.getByText("Authors cannot approve")).toBeHidden();
  await phone.getByRole("button", { name: "Details" }).tap();
  for (const text of ["Authors cannot approve", "/src/shop-limits"]) await expect(phone.getByText(text)).toBeVisible();
  expect(await faultsOf(phone)).toEqual([]);
});

test("on a phone the decision buttons are large and far apart, and never move", async ({ team, open }) => {
  const second = await team.addMember();
  await team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, approvals: 2 });
  const { id, digest, path } = await submit(team, PLAN);
  const phone = await open(team.owner, path, SMALL_PHONE);
  await expect(phone.getByText("Do thing number 39.")).toBeVisible();
  // Each name matches one control, even loosely.
  const boxes = () => Promise.all(DECISIONS.map((name) => phone.getByRole("button", { name }).boundingBox()));
  const before = await boxes();
  const [reject, , approve] = before;
  for (const { height, y } of before) expect([height >= 44, y + height <= 740]).toEqual([true, true]);
  expect(approve.x - (reject.x + reject.width)).toBeGreaterThan(100);

  await second.api.review.decide.mutate({ id, digest, decision: "approved" });
  await expect(status(phone)).toContainText("Needs 1 more approval");
  await commentBox(phone).fill("Fine by me.\nOn\nseveral\nlines.");
  await button(phone, "Outline").tap();
  await phone.getByRole("link", { name: "Step 20" }).tap();
  await expect(phone.getByText("Do thing number 20.")).toBeInViewport();
  await phone.reload();
  await expect(phone.getByText("Do thing number 20.")).toBeInViewport();
  expect(await boxes()).toEqual(before);
});

test("two people approve, one on a phone, and the agent gets each note once", async ({ team, open }) => {
  await requireTwoOthers(team);
  const plan = await submit(team, "# Add rate limits\n\nKeep the counters in Redis.");
  const desk = await open(await team.addMember("Second Reviewer"), plan.path);
  const phone = await open(await team.addMember("Third Reviewer"), plan.path, SMALL_PHONE);
  await phone.getByText("Keep the counters in Redis.").tap();
  await button(phone, "Comment").tap();
  await phone.getByLabel("Your remark").fill("Mind its memory limit.");
  await expect(desk.getByText("Third Reviewer is typing…")).toBeVisible();
  await button(phone, "Start thread").tap();
  await expect(thread(desk, "Mind its memory limit.")).toContainText("Keep the counters in Redis.");
  await phone
    .getByText("Keep the counters in Redis.")
    .first()
    .tap({ position: { x: 20, y: 10 } });
  await expect(phone.getByRole("dialog")).toContainText("Mind its memory limit.");
  await button(phone, "Close").tap();

  await commentBox(desk).fill("Ship it behind a flag.");
  await button(desk, "Approve").click();
  await expect(button(desk, "Approve")).toHaveAccessibleDescription("You have approved this version.");
  await commentBox(phone).fill("Fine by me.");
  const { x, y, width, height } = await button(phone, "Approve").boundingBox();
  const middle = [x + width / 2, y + height / 2] as const;
  await phone.touchscreen.tap(...middle);
  await phone.touchscreen.tap(...middle);
  const { state, message } = await outcomeOf(team, plan);
  expect(state).toBe("approved");
  for (const words of ["Ship it behind a flag.", "Fine by me.", "Mind its memory limit."])
    expect(message.split(words)).toHaveLength(2);
  await expect(bar(phone)).toContainText("Approved by Second Reviewer and Third Reviewer");
  await expect(status(desk)).not.toContainText("The agent has the decision");
  await team.agent.api.review.acknowledge.mutate({ id: plan.id, digest: plan.digest, mode: "acceptEdits" });
  await expect(status(desk)).toContainText(/The agent has the decision.*“Accept edits”/);
});

const NOTE = "A note that must not be lost";

/** A plan in a tab whose link to the server can be broken, with a note typed but not sent. */
async function openOverLink(server: { url: string }, team: Team, open: Open) {
  const second = await team.addMember();
  const plan = await submit(team, "# Cache\n\nUse Redis.");
  const link = await startLink(server);
  const page = await open(team.owner, link.url + plan.path);
  const say = (body: string) => second.api.comment.add.mutate({ reviewId: plan.id, body });
  await commentBox(page).fill(NOTE);
  // A change that arrives shows that the socket is up.
  await say("Remark 1");
  await expect(thread(page, "Remark 1")).toBeVisible();
  return { second, plan, link, page, say };
}

test("an offline tab decides nothing, keeps its note and catches up exactly", async ({ server, team, open }) => {
  const { second, plan, link, page, say } = await openOverLink(server, team, open);
  await expect(status(page)).toContainText("No agent is waiting");
  link.set("down");
  await expect(page.getByText("Offline.")).toBeVisible();
  await button(page, "Approve").click();
  await expect(bar(page)).toContainText("cannot be reached");
  for (const number of [2, 3, 4]) await say(`Remark ${number}`);
  link.set("up");
  await expect(page.getByRole("article")).toHaveText([1, 2, 3, 4].map((number) => new RegExp(`Remark ${number}`)));
  await expect(page.getByText("Offline.")).toBeHidden();
  await expect(bar(page)).not.toContainText("cannot be reached");
  await page.reload();
  await expect(commentBox(page)).toHaveValue(NOTE);
  expect((await second.api.review.get.query({ id: plan.id })).state).toBe("pending");
});

test("a tab that missed a new version cannot approve the old one", async ({ server, team, open }) => {
  const { link, page } = await openOverLink(server, team, open);
  link.set("deaf");
  await submit(team, "# Cache\n\nUse Postgres.");
  await button(page, "Approve").click();
  await expect(bar(page)).toContainText("Version 1 has been replaced");
  await expect(page.getByText("Version 2 is new")).toBeVisible();
  await expect(page.locator(".md ins")).toHaveText("Postgres");
  await expect(commentBox(page)).toHaveValue(NOTE);
});

test("a tab that missed a decision is told who made it, and can still post its note", async ({
  server,
  team,
  open,
}) => {
  const { second, plan, link, page } = await openOverLink(server, team, open);
  link.set("deaf");
  await second.api.review.decide.mutate({ id: plan.id, digest: plan.digest, decision: "rejected" });
  await button(page, "Approve").click();
  await expect(bar(page)).toContainText("Second Reviewer has already rejected this.");
  await expect(bar(page)).toContainText("Rejected by Second Reviewer");
  await expect(status(page)).toContainText("The agent has not received it");
  await button(page, "Post").click();
  await expect(commentBox(page)).toBeEmpty();
  const { comments } = await second.api.review.get.query({ id: plan.id });
  expect(comments.at(-1).body).toBe(NOTE);
});

test("a review that is sent after its agent has left is kept, and the page says who has not got it", async ({
  team,
  open,
}) => {
  const plan = await submit(team, "# Cache\n\nUse Redis.");
  const leave = new AbortController();
  team.agent.api.review.wait.mutate({ id: plan.id }, { signal: leave.signal }).catch(() => {});
  const page = await open(team.owner, plan.path);
  await expect(status(page)).toContainText("is waiting");
  await expect(status(page)).not.toContainText("No agent is waiting");
  await commentBox(page).fill("Words that took a long time.");
  await page.reload();
  leave.abort();
  await expect(status(page)).toContainText("No agent is waiting");
  await button(page, "Request changes").click();
  await expect(status(page)).toContainText("The agent has not received it");
  expect((await outcomeOf(team, plan)).feedback).toContain("Words that took a long time.");
});

const OPTIONS = [{ label: "Redis", description: "Already running" }, { label: "Postgres" }];

test("a single question is answered with one tap", async ({ team, open }) => {
  const asked = await team.agent.api.question.ask.mutate({
    questions: [{ question: "Which store?", options: OPTIONS }],
  });
  const page = await open(team.owner, `/reviews/${asked.id}`, PHONE);
  await expect(page.getByText("Already running")).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);
  await button(page, "Postgres").tap();
  expect((await outcomeOf(team, asked)).answers).toEqual({ "Which store?": "Postgres" });
  await expect(bar(page)).toContainText("Answered by Project Owner");
});

test("several questions are sent together, once each has an answer", async ({ team, open }) => {
  const questions = [{ question: "Which stores?", options: OPTIONS, multiSelect: true }, { question: "By when?" }];
  const asked = await team.agent.api.question.ask.mutate({ questions });
  const page = await open(team.owner, `/reviews/${asked.id}`, PHONE);
  for (const name of ["Redis", "Postgres"]) await page.getByRole("button", { name }).tap();
  await expect(button(page, "Answer")).toBeDisabled();
  await page.getByLabel("Your own answer").last().fill("Friday");
  await button(page, "Answer").tap();
  expect((await outcomeOf(team, asked)).answers).toEqual({ "Which stores?": "Redis, Postgres", "By when?": "Friday" });
});

test("a permission prompt that expires can no longer be approved, and keeps what was typed", async ({ team, open }) => {
  const { permission, review } = team.agent.api;
  const { id } = await permission.request.mutate({ tool: "Bash", input: { command: "npm publish" } });
  const page = await open(team.owner, `/reviews/${id}`, PHONE);
  await expect(page.locator(".md pre")).toHaveText("npm publish");
  await expect(button(page, "Request changes")).toBeHidden();
  await commentBox(page).fill("Only this once");
  await review.withdraw.mutate({ id, reason: "expired" });
  await expect(status(page)).toContainText("The wait expired before anybody decided.");
  await expect(button(page, "Approve")).toBeHidden();
  await expect(commentBox(page)).toHaveValue("Only this once");
});

test("a viewer gets no decision bar, and a missing review says so", async ({ team, open }) => {
  const viewer = await open(await team.addMember("Viewer", "viewer"), (await submit(team, "# Read only")).path);
  await expect(status(viewer)).toContainText("Needs 1 approval");
  await expect(bar(viewer)).toBeHidden();
  await viewer.goto("/reviews/nothing");
  await expect(viewer.getByText("This review is not here")).toBeVisible();
});
