import type { Page } from "@playwright/test";
import { VCM_REPOSITORY } from "@/lib/issues/repository";
import { expect, PHONE, test } from "../../support/browser";
import { changesOn } from "../../support/changes";
import { faultsOf } from "../../support/faults";
import { commitAll, vcmLike } from "../../support/harness";
import { createMachine, type Machine } from "../../support/machine";
import { unpack } from "../../support/packs";
import { drawFrom } from "../../support/privacy/draw";
import { sourceOf } from "../../support/privacy/project";
import { button } from "../../support/review-page";

let machine: Machine;
test.beforeEach(({ github }) => {
  github.requests.length = 0;
  github.issues.length = 0;
  machine = createMachine();
});
test.afterEach(({ github }) => {
  expect(github.faults).toEqual([]);
  return machine.remove();
});

async function openFromInbox(page: Page, title: string) {
  await page.goto("/");
  await page.getByRole("link", { name: title }).first().tap();
}

test("on a phone, a draft passes the privacy review and is submitted once", async ({ team, open, github }) => {
  const [source, secret] = [sourceOf(drawFrom(1)), "k7f3a9c1e5b08d24c6e91a7b3"];
  unpack(vcmLike("0.6.0", "Plan first."), machine.repository);
  machine.write("src/settle.ts", source);
  commitAll(machine, "Add the harness");
  machine.write(".env", `APP_SECRET=${secret}\n`);
  await changesOn(machine, team).connect();
  github.add(VCM_REPOSITORY, "The coder skips validation");

  const page = await open(team.owner, "/account/github", PHONE);
  await page.getByLabel("Personal access token").fill(github.tokenFor("owner-account"));
  await button(page, "Save").tap();
  await expect(page.getByText("Posting as owner-account")).toBeVisible();

  const report = `# The coder ignores validation\n\nIn .claude/agents/coder.md, seen from 10.4.5.6 by ops@acme.io. <!-- ${secret} -->\n\n## Evidence\n\n${source}`;
  const { id } = JSON.parse((await machine.cli(["issue", "draft", "-", "--json"], { input: report })).stdout);
  await openFromInbox(page, "The coder ignores validation");
  const review = page.getByRole("region", { name: "Privacy review" });
  await expect(review).toContainText(
    /3 findings to redact or keep.*Compared with 1 checkout.*1 credential was removed/,
  );
  await expect(page.locator("mark")).toHaveText(["10.4.5.6", "ops@acme.io", source]);
  await expect(button(page, "Review and submit")).toHaveAttribute("title", /Redact or keep 3/);
  expect(await faultsOf(page)).toEqual([]);
  await page.getByRole("listitem", { name: "IP address" }).getByRole("button", { name: "Keep this" }).tap();
  await expect(page.getByText("Project Owner chose to keep it.")).toBeVisible();
  await button(page, "Redact all").tap();
  await expect(review).toContainText("has passed");
  expect(github.requests.map(({ route }) => route)).toEqual(["GET /user"]);

  await button(page, "Review and submit").tap();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/1 privacy finding.*VibeCodingMaster.*owner-account.*The coder skips validation/s);
  const confirmed = await dialog.getByText("### Problem").textContent();
  expect(await faultsOf(page)).toEqual([]);
  await button(page, "Submit issue").dblclick();
  await expect(page.getByRole("link", { name: "Issue #2 on GitHub" })).toHaveAttribute(
    "href",
    `${github.url}/${VCM_REPOSITORY}/issues/2`,
  );
  expect(github.issues.slice(1)).toMatchObject([{ title: "The coder ignores validation", body: confirmed }]);
  expect(confirmed).toMatch(
    /10\.4\.5\.6 by \[email-1\]\. <!-- \[credential-1\] -->.*VCM version\n\n0\.6\.0.*Context\n\n\[excerpt-1\]\n/s,
  );

  await page.goto(`/reviews/${id}?version=1`);
  await expect(page.getByText("This version has been erased.")).toBeVisible();
});

test("on a phone, a plan and a change set are each approved from the inbox", async ({ team, open }) => {
  const changes = changesOn(machine, team);
  await changes.connect();
  const page = await open(team.owner, "/healthz", PHONE);
  machine.write("../plan.md", "# Tighten the harness\n\nAdd a rule, then run the tests.\n");
  const waiting = machine.startCli("plan", "submit", "../plan.md", "--wait");
  await openFromInbox(page, "Tighten the harness");
  await button(page, "Approve").tap();
  expect((await waiting.done).code).toBe(0);

  await changes.propose("Add a rule on validation", { ".claude/rules/validation.md": "Always validate.\n" });
  await openFromInbox(page, "Add a rule on validation");
  await expect(page.getByText(/Approving also commits this to main/)).toBeVisible();
  await button(page, "Approve").tap();
  await expect(page.getByText(/^Committed to main/)).toBeVisible();
  expect(machine.git("show", "HEAD:.claude/rules/validation.md")).toBe("Always validate.\n");
});

test("a draft is typed, collides with a teammate's edit, and is submitted by hand", async ({ team, open, github }) => {
  const page = await open(team.owner, `/projects/${team.projectId}/harness/feedback`);
  await page.getByRole("link", { name: "New draft" }).click();
  await page.getByLabel("Title").fill("The gate hangs");
  await page.getByLabel("Repository").fill("upstream/tool");
  await page.reload();
  await page.getByLabel("Problem").fill("It <b>never</b> opens.");
  expect(await faultsOf(page)).toEqual([]);
  await button(page, "Save and review").click();
  await expect(page.getByRole("region", { name: "Problem" })).toContainText("It <b>never</b> opens.");

  await button(page, "Edit").click();
  await page.getByLabel("Title").fill("The gate sticks");
  await page.getByLabel("Impact").fill("Nothing ships.");
  const id = page.url().split("/").at(-1);
  const { digest } = await team.agent.api.issue.get.query({ id });
  await team.agent.api.issue.edit.mutate({ id, digest, title: "The gate freezes", fix: "Reopen it." });
  await button(page, "Save").click();
  await expect(page.getByText("Somebody changed the same words")).toBeVisible();
  await expect(page.getByLabel("Title", { exact: true })).toHaveValue("The gate sticks");
  await button(page, "Use theirs").click();
  await button(page, "Save").click();
  await expect(page.getByRole("region", { name: "Impact" })).toContainText("Nothing ships.");

  await button(page, "Review and submit").click();
  await button(page, "Submit by hand").click();
  await expect(page.locator("header")).toContainText("Being sent by hand");
  const link = new URL(await page.getByRole("link", { name: "Open GitHub’s form" }).getAttribute("href"));
  expect(link.searchParams.get("title")).toBe("The gate freezes");
  expect(link.searchParams.get("body")).toMatch(/Nothing ships.*Reopen it/s);
  const { number } = github.add("upstream/tool", "The gate freezes");
  await page.getByLabel("The issue’s address").fill(`${github.url}/upstream/tool/issues/${number}`);
  await button(page, "Record it").click();
  await expect(page.getByRole("status").filter({ hasText: "Submitted" })).toContainText("Open");
});
