import { expect, PHONE, test } from "../support/browser";
import { faultsOf } from "../support/faults";
import { bar, button, commentBox, outcomeOf, startLink, status, submit, thread } from "../support/review-page";

const STEPS = Array.from({ length: 40 }, (_, index) => `## Step ${index}\n\nDo thing number ${index}.`).join("\n\n");
const WIDE = `\`\`\`sh\n${"run --flag ".repeat(40)}\n\`\`\`\n\n|${" column |".repeat(12)}\n|${"-|".repeat(12)}`;
const PLAN = `# Add rate limits\n\nKeep the counters in Redis.\n\n${WIDE}\n\n${STEPS}`;
const DECISIONS = ["Reject", "Request changes", "Approve"];

test("two people approve, one arriving late on a phone, and the agent gets both notes", async ({ team, open }) => {
  const second = await team.addMember("Second Reviewer");
  const third = await team.addMember("Third Reviewer");
  await team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, approvals: 2, authorMayApprove: false });
  const plan = await submit(team, PLAN);
  const outcome = outcomeOf(team, plan, new Date(Date.now() + 7_200_000).toISOString());

  const desk = await open(second, plan.path);
  await expect(status(desk)).toContainText("Needs 2 approvals");
  await expect(status(desk)).toContainText("Authors cannot approve: Project Owner.");
  await expect(status(desk)).toContainText("It stops waiting in 2h");
  await expect(desk.getByRole("region", { name: "Details" })).toContainText("/src/shop-limits on laptop");
  await button(desk, "Assign").click();
  await desk.getByRole("menuitemradio", { name: "Third Reviewer" }).click();

  const phone = await open(third, "/healthz", { ...PHONE, viewport: { width: 360, height: 740 } });
  await phone.context().clearCookies();
  await phone.goto(plan.path);
  await phone.getByLabel("Email").fill(third.email);
  await phone.getByLabel("Password").fill(third.password);
  await button(phone, "Sign in").tap();
  await expect(phone.getByText("Do thing number 39.")).toBeVisible();
  await expect(status(phone).getByText("Assigned to you")).toBeVisible();
  await expect(phone.getByText("Authors cannot approve")).toBeHidden();
  await phone.getByRole("button", { name: "Details" }).tap();
  for (const text of ["Authors cannot approve", "/src/shop-limits"]) await expect(phone.getByText(text)).toBeVisible();
  expect(await faultsOf(phone)).toEqual([]);

  // Each name matches one control, even loosely.
  const boxes = () => Promise.all(DECISIONS.map((name) => phone.getByRole("button", { name }).boundingBox()));
  const [reject, , approve] = await boxes();
  const before = await boxes();
  for (const { height, y } of before) expect([height >= 44, y + height <= 740]).toEqual([true, true]);
  expect(approve.x - (reject.x + reject.width)).toBeGreaterThan(100);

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
  await expect(status(phone)).toContainText("Needs 1 more approval");
  await commentBox(phone).fill("Fine by me.\nOn\nseveral\nlines.");
  await button(phone, "Outline").tap();
  await phone.getByRole("link", { name: "Step 20" }).tap();
  await expect(phone.getByText("Do thing number 20.")).toBeInViewport();
  await phone.reload();
  await expect(phone.getByText("Do thing number 20.")).toBeInViewport();
  expect(await boxes()).toEqual(before);

  const middle = [approve.x + approve.width / 2, approve.y + approve.height / 2] as const;
  await phone.touchscreen.tap(...middle);
  await phone.touchscreen.tap(...middle);
  const { state, message } = await outcome;
  expect(state).toBe("approved");
  for (const words of ["Ship it behind a flag.", "Fine by me.", "Mind its memory limit."])
    expect(message.split(words)).toHaveLength(2);
  await expect(bar(phone)).toContainText("Approved by Second Reviewer and Third Reviewer");
  await expect(status(desk)).not.toContainText("The agent has the decision");
  await team.agent.api.review.acknowledge.mutate({ id: plan.id, digest: plan.digest, mode: "acceptEdits" });
  await expect(status(desk)).toContainText(/The agent has the decision.*“Accept edits”/);
});

test("a tab that has fallen behind cannot decide blindly, and catches up exactly", async ({ team, open, server }) => {
  const second = await team.addMember();
  const plan = await submit(team, "# Cache\n\nUse Redis.");
  const link = await startLink(server);
  const page = await open(team.owner, link.url + plan.path);
  const say = (body) => second.api.comment.add.mutate({ reviewId: plan.id, body });
  await say("Remark 1");
  await expect(thread(page, "Remark 1")).toBeVisible();
  await expect(status(page)).toContainText("Nobody is waiting");

  await test.step("offline", async () => {
    link.set("down");
    await expect(page.getByText("Offline.")).toBeVisible();
    await commentBox(page).fill("A note that must not be lost");
    await button(page, "Approve").click();
    await expect(bar(page)).toContainText("cannot be reached");
    for (const number of [2, 3, 4]) await say(`Remark ${number}`);
    link.set("up");
    await expect(page.getByRole("article")).toHaveText([1, 2, 3, 4].map((number) => new RegExp(`Remark ${number}`)));
    await expect(page.getByText("Offline.")).toBeHidden();
    await expect(bar(page)).not.toContainText("cannot be reached");
    await page.reload();
    await expect(commentBox(page)).toHaveValue("A note that must not be lost");
    expect((await second.api.review.get.query({ id: plan.id })).state).toBe("pending");
  });

  await say("Remark 5");
  await expect(thread(page, "Remark 5")).toBeVisible();
  link.set("deaf");
  const revised = await submit(team, "# Cache\n\nUse Postgres.");
  await test.step("a replaced version", async () => {
    await button(page, "Approve").click();
    await expect(bar(page)).toContainText("Version 1 has been replaced");
    await expect(page.getByText("Version 2 is new")).toBeVisible();
    await expect(page.locator(".md ins")).toHaveText("Postgres");
    await expect(commentBox(page)).toHaveValue("A note that must not be lost");
  });

  await test.step("a lost race", async () => {
    await second.api.review.decide.mutate({ id: plan.id, digest: revised.digest, decision: "rejected" });
    await button(page, "Approve").click();
    await expect(bar(page)).toContainText("Second Reviewer has already rejected this.");
    await expect(bar(page)).toContainText("Rejected by Second Reviewer");
    await expect(status(page)).toContainText("The agent has not received it");
    await button(page, "Post").click();
    await expect(commentBox(page)).toBeEmpty();
    const { comments } = await second.api.review.get.query({ id: plan.id });
    expect(comments.at(-1).body).toBe("A note that must not be lost");
  });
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
  await expect(status(page)).not.toContainText("Nobody is waiting");
  await commentBox(page).fill("Words that took a long time.");
  await page.reload();
  leave.abort();
  await expect(status(page)).toContainText("Nobody is waiting");
  await button(page, "Request changes").click();
  await expect(status(page)).toContainText("The agent has not received it");
  expect((await outcomeOf(team, plan)).feedback).toContain("Words that took a long time.");
});

test("questions, permissions, withdrawal, viewers and missing reviews", async ({ team, open }) => {
  const { agent, owner } = team;
  const options = [{ label: "Redis", description: "Already running" }, { label: "Postgres" }];
  const ask = (...questions) => agent.api.question.ask.mutate({ questions });

  const single = await ask({ question: "Which store?", options });
  const page = await open(owner, `/reviews/${single.id}`, PHONE);
  await expect(page.getByText("Already running")).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);
  await button(page, "Postgres").tap();
  expect((await outcomeOf(team, single)).answers).toEqual({ "Which store?": "Postgres" });
  await expect(bar(page)).toContainText("Answered by Project Owner");

  const several = await ask({ question: "Which stores?", options, multiSelect: true }, { question: "By when?" });
  await page.goto(`/reviews/${several.id}`);
  for (const name of ["Redis", "Postgres"]) await page.getByRole("button", { name }).tap();
  await expect(button(page, "Answer")).toBeDisabled();
  await page.getByLabel("Your own answer").last().fill("Friday");
  await button(page, "Answer").tap();
  expect((await outcomeOf(team, several)).answers).toEqual({
    "Which stores?": "Redis, Postgres",
    "By when?": "Friday",
  });

  const prompt = await agent.api.permission.request.mutate({ tool: "Bash", input: { command: "npm publish" } });
  await page.goto(`/reviews/${prompt.id}`);
  await expect(page.locator(".md pre")).toHaveText("npm publish");
  await expect(button(page, "Request changes")).toBeHidden();
  await commentBox(page).fill("Only this once");
  await agent.api.review.withdraw.mutate({ id: prompt.id, reason: "expired" });
  await expect(status(page)).toContainText("The wait expired before anybody decided.");
  await expect(button(page, "Approve")).toBeHidden();
  await expect(commentBox(page)).toHaveValue("Only this once");

  const viewer = await open(await team.addMember("Viewer", "viewer"), (await submit(team, "# Read only")).path);
  await expect(status(viewer)).toContainText("Needs 1 approval");
  await expect(bar(viewer)).toBeHidden();
  await viewer.goto("/reviews/nothing");
  await expect(viewer.getByText("This review is not here")).toBeVisible();
});
