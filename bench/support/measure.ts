import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";

/** The wall clock, finely enough to compare with a browser's on the same machine. */
export const now = () => performance.timeOrigin + performance.now();

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export async function timed(work: () => unknown) {
  const start = now();
  await work();
  return now() - start;
}

/** The median of what `sample` gives. Rests of uneven length keep the samples from falling in step with a screen's frames. */
export async function medianOf(
  sample: (index: number) => Promise<number>,
  { samples = 21, warmUps = 3, restMs = 0 } = {},
) {
  const values = [];
  for (let index = 0; index < warmUps + samples; index++) {
    if (restMs) await sleep(restMs * (1 + Math.random()));
    values.push(await sample(index));
  }
  return percentile(values.slice(warmUps), 0.5);
}

export const medianTime = (work: (index: number) => unknown, options?: Parameters<typeof medianOf>[1]) =>
  medianOf((index) => timed(() => work(index)), options);

/** From the start of `act` until the first frame in which the page holds `text`. */
export async function untilPainted(page: Page, text: string, act: () => unknown) {
  const watch = await page.evaluateHandle(
    (wanted) => ({
      painted: new Promise<number>((done) => {
        const observer = new MutationObserver((records) => {
          const changed = records.flatMap(({ type, target, addedNodes }) =>
            type === "childList" ? [...addedNodes] : [target],
          );
          if (!changed.some((node) => node.textContent?.includes(wanted))) return;
          observer.disconnect();
          requestAnimationFrame(() => done(performance.timeOrigin + performance.now()));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    }),
    text,
  );
  const painted = watch.evaluate(({ painted }) => painted);
  await sleep(10);
  const start = now();
  await act();
  const timeout = sleep(30_000, null, { ref: false }).then(() =>
    Promise.reject(new Error(`"${text}" never appeared.`)),
  );
  return (await Promise.race([painted, timeout])) - start;
}

/** The median time until a new title is painted. Closes the page. */
export async function timeRenames(page: Page, rename: (title: string) => unknown) {
  const time = await medianOf((index) => untilPainted(page, `Renamed ${index}.`, () => rename(`Renamed ${index}.`)), {
    restMs: 150,
    warmUps: 5,
  });
  await page.close();
  return time;
}

export const residentMb = (pid: number) => Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024;
