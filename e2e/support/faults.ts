import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

/** Serious accessibility findings, and any sideways scroll. */
export async function faultsOf(page: Page): Promise<string[]> {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(AXE);
  return page.evaluate(async (width) => {
    // Colours and places mean nothing halfway through a transition. A spinner never ends.
    const passing = document.getAnimations().filter(({ effect }) => effect.getTiming().iterations !== Infinity);
    for (const animation of passing) animation.finish();
    // This rule is the slowest, and what it finds is never serious.
    const rules = { region: { enabled: false } };
    const { violations } = await globalThis.axe.run({ resultTypes: ["violations"], rules });
    const faults = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    const overflow = document.documentElement.scrollWidth - width;
    return overflow > 0 ? [...faults, `scrolls ${overflow} px sideways`] : faults;
  }, page.viewportSize().width);
}
