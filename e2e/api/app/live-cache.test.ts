import { getUntypedClient } from "@trpc/client";
import fc from "fast-check";
import { expect, onTestFinished, vi } from "vitest";
import { boardQueries } from "@/lib/app/board-queries";
import * as pages from "@/lib/app/page-queries";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { operationsOn } from "../../support/operations";
import { openTab } from "../../support/tab";

/** The default series includes a renaming while the tab is disconnected, which no catching up reveals. */
const SEED = Number(process.env.TEST_SEED ?? 3);
const ROUNDS = 1;
const STEPS_PER_CHECK = 2;
/** The tab keeps this many of the newest reviews and tasks open. */
const OPEN = { reviews: 8, tasks: 3 };
/** What happens to the tab before a step. It lasts until the next check. */
const MISHAPS = ["none", "none", "none", "disconnect", "delay answers", "leave the page"] as const;

const BY_PROJECT = ["task.settings", "issue.settings", "issue.list", "invitation.list", "repository.list"];

/** Leaves out what a tab is not meant to keep current: log positions, and the order of a set. */
function comparable(name: string, answer) {
  if (answer.refused) return answer;
  if (name === "account.me") return { ...answer, projects: answer.projects.map(({ position, ...rest }) => rest) };
  if (name === "task.board") return answer.columns;
  return name === "review.waitingIds" ? answer.toSorted() : answer;
}

test("after any series of changes, what an open tab holds equals a fresh load", { timeout: 180_000 }, async ({
  server,
  team,
}) => {
  const { projectId } = team;
  const member = await team.addMember("Member", "owner");
  const project = await operationsOn(server.url, team, member);
  const tab = await openTab(server.url, member);
  onTestFinished(project.close);
  onTestFinished(tab.close);

  async function openQueries() {
    const reviews = (await project.listReviews()).slice(0, OPEN.reviews);
    const tasks = (await project.listTasks()).slice(0, OPEN.tasks);
    const sessions = (await team.owner.api.session.list.query({ projectId })).slice(0, OPEN.tasks);
    const everything = new URLSearchParams();
    const lists = [
      pages.inboxQueries(member.id),
      pages.reviewListQueries(everything, projectId),
      pages.reviewListQueries(new URLSearchParams({ state: "approved" })),
      boardQueries(projectId, everything),
      pages.allSessionQueries(),
      ...sessions.map(({ id }) => pages.sessionPageQueries(id)),
      pages.checkoutQueries(projectId),
      pages.scanQueries(project.worktreeId),
      pages.auditQueries({ projectId }),
      pages.setupQueries(projectId),
      ...reviews.map(({ id }) => pages.reviewQueries(id)),
      ...reviews.filter(({ kind }) => kind === "plan").map(({ id }) => pages.overlapQueries(id)),
      ...reviews.slice(0, 2).map(({ id }) => ({ content: pages.versionQueries(id, { version: 1 }).content })),
      ...reviews.filter(({ kind }) => kind === "issue_draft").map(({ id }) => pages.draftQueries(id)),
      ...tasks.map(({ id }) => ({ ...pages.taskQueries(id), ...pages.sessionQueries(projectId, id) })),
    ];
    return [
      ...lists.flatMap(Object.values),
      ...BY_PROJECT.map((name) => ({ name, input: { projectId } })),
      { name: "search.tasks", input: { q: "plan" } },
    ];
  }
  const shell = Object.values(pages.shellQueries());
  const load = ({ name, input }) =>
    getUntypedClient(member.api)
      .query(name, input)
      .catch((error) => ({ refused: error.data.code }));

  const history: string[] = [];
  let open = [];
  async function check() {
    if (!tab.socket.active) tab.socket.connect();
    tab.deliverAnswers();
    const before = open;
    open = await openQueries();
    for (const call of before) tab.hide(call);
    for (const call of [...shell, ...open]) tab.show(call);
    const matches = async (call) =>
      expect(comparable(call.name, tab.held(call)), `${call.name} after ${history.slice(-6).join(", ")}`).toEqual(
        comparable(call.name, await load(call)),
      );
    await Promise.all(
      [...shell, ...open].map((call) => vi.waitFor(() => matches(call), { timeout: 15_000, interval: 25 })),
    );
  }

  const names = Object.keys(project.operations);
  const step = fc.record({ number: fc.noBias(fc.nat(1e6)), mishap: fc.noBias(fc.constantFrom(...MISHAPS)) });
  const rounds = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed: SEED, numRuns: ROUNDS });
  const steps = fc.sample(step, { seed: SEED, numRuns: ROUNDS * names.length });

  await check();
  for (const [index, name] of rounds.flat().entries()) {
    const { number, mishap } = steps[index];
    if (mishap === "disconnect") tab.socket.disconnect();
    if (mishap === "delay answers") tab.delayAnswers();
    if (mishap === "leave the page") for (const call of open) tab.hide(call);
    history.push(mishap === "none" ? name : `${mishap} and ${name}`);
    await project.operations[name](number);
    if ((index + 1) % STEPS_PER_CHECK > 0) continue;
    await check();
    await project.readmit();
  }
  await check();
});
