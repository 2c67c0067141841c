import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";

/** Serious accessibility findings, and any sideways scroll. */
export async function faultsOf(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  const overflow = (await page.evaluate(() => document.documentElement.scrollWidth)) - page.viewportSize().width;
  return overflow > 0 ? [...faults, `scrolls ${overflow} px sideways`] : faults;
}
