import { expect, test } from "../../support/browser";
import { changesOn } from "../../support/changes";
import { commitAll } from "../../support/harness";
import { createMachine, type Machine } from "../../support/machine";

const RULES = "First rule.\n\nSecond rule.\n\nThird rule.\n\nFourth rule.\n";
const reworded = (rule: string) => ({ "CLAUDE.md": RULES.replace(rule, `Better ${rule}`) });
const APPLY_STATES = /^(Waiting to apply|Applying|Conflict|Committing to main…|Waiting for the checkout)$/;

let machine: Machine;
test.beforeEach(() => {
  machine = createMachine();
  machine.write("CLAUDE.md", RULES);
  commitAll(machine, "Add the harness");
});
test.afterEach(() => machine.remove());

/** The open page of a change set that waits for its connector. */
async function openQueued(team, open) {
  const changes = changesOn(machine, team);
  await changes.connect();
  const review = await changes.propose("Reword a rule", reworded("First"));
  await changes.killConnector();
  await changes.approveAndApply(review);
  const page = await open(team.owner, `/reviews/${review.id}`);
  await expect(page.getByText("Waiting to apply")).toBeVisible();
  return { changes, review, page };
}

test("a change set that is merged into version 2 can be applied from its open page", async ({ team, open }) => {
  const { connect, propose, approve, approveAndApply } = changesOn(machine, team);
  await connect();
  const [first, last] = [await propose("First", reworded("First")), await propose("Last", reworded("Fourth"))];
  await approveAndApply(first);
  await approve(last);
  const page = await open(team.owner, `/reviews/${last.id}`);
  await page.getByRole("button", { name: "Apply", exact: true }).click();
  await expect(page.getByText("Version 2 is new")).toBeVisible();
  await expect(page.getByText(APPLY_STATES)).toHaveCount(0);

  await approve(await team.owner.api.review.get.query({ id: last.id }));
  await page.getByRole("button", { name: "Apply", exact: true }).click();
  await expect(page.getByText(/^Committed as/)).toBeVisible();
  await expect(page.getByText("Version 2 is new")).toHaveCount(0);
});

test("a change set that is discarded while queued stops waiting on its open page", async ({ team, open }) => {
  const { review, page } = await openQueued(team, open);
  await team.owner.api.changeSet.discard.mutate({ id: review.id, digest: review.digest });
  await expect(page.getByText("It was discarded.")).toBeVisible();
  await expect(page.getByText(APPLY_STATES)).toHaveCount(0);
});

test("a change set that is revised while queued offers Apply again on its open page", async ({ team, open }) => {
  const { changes, review, page } = await openQueued(team, open);
  const files = [{ path: "CLAUDE.md", content: reworded("Second")["CLAUDE.md"] }];
  const { worktreeId } = await team.owner.api.changeSet.content.query({ id: review.id });
  const revised = await team.owner.api.changeSet.propose.mutate({
    title: "Reword a rule",
    files,
    worktreeId,
    revises: { id: review.id },
  });
  await expect(page.getByText("Version 2 is new")).toBeVisible();
  await expect(page.getByText(APPLY_STATES)).toHaveCount(0);

  await changes.approve(revised);
  await expect(page.getByRole("button", { name: "Apply", exact: true })).toBeEnabled();
});
