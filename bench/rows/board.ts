// The board: how long it takes to load, and a rename until it is painted in a second browser.
import type { Page } from "@playwright/test";
import { startBacklog } from "../support/backlog";
import type { Row } from "../support/bench";
import { medianOf, timeRenames } from "../support/measure";
import { seedTasks } from "../support/seed-tasks";

/** From the start of the navigation until the frame that shows the first cards. The warm-ups fill the browser's cache. */
async function timeLoads(page: Page, path: string) {
  await page.addInitScript(() => {
    globalThis.boardPainted = new Promise((done) => {
      const observer = new MutationObserver(() => {
        // The inlined data names the tasks too.
        const drawn = [...document.querySelectorAll("body > :not(script)")];
        if (!drawn.some(({ textContent }) => /Item \d+ /.test(textContent))) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
      });
      observer.observe(document, { subtree: true, childList: true });
    });
  });
  return medianOf(
    async () => {
      await page.goto("about:blank");
      await page.goto(path, { waitUntil: "commit" });
      return page.evaluate(() => globalThis.boardPainted);
    },
    { samples: 11, restMs: 150 },
  );
}

export default (async (bench) => {
  const backlog = await startBacklog(bench, 1_000);
  const peerPage = await bench.newPage(backlog.url);
  const peer = { load: await timeLoads(peerPage, "/"), rename: await timeRenames(peerPage, backlog.renameFirst) };
  backlog.stop();

  const { server, team } = await bench.startTeam();
  async function ours(more: number) {
    await seedTasks(server, team, more - 1);
    const { id } = await team.agent.api.task.create.mutate({ title: "Item 0 to rename" });
    const page = await bench.newPage(server.url, team.owner);
    const load = await timeLoads(page, `/projects/${team.projectId}/board`);
    return { load, rename: await timeRenames(page, (title) => team.agent.api.task.edit.mutate({ id, title })) };
  }
  const small = await ours(1_000);
  const large = await ours(9_000);

  const versus = (figure: "load" | "rename", atLeast: number) => ({
    name: "… as fast as Backlog.md",
    value: peer[figure] / small[figure],
    unit: "times",
    atLeast,
    note: `${Math.round(peer[figure])} ms`,
  });
  bench.report({ name: "Board loaded, 1,000 tasks", value: small.load });
  bench.report(versus("load", 3));
  const note = "1.5x our time at 1,000";
  bench.report({ name: "Board loaded, 10,000 tasks", value: large.load, atMost: 1.5 * small.load, note });
  bench.report({ name: "A rename is painted on a second board, 1,000 tasks", value: small.rename });
  bench.report(versus("rename", 10));
  bench.report({ name: "A rename is painted on a second board, 10,000 tasks", value: large.rename });
}) satisfies Row;
