import { setTimeout as pause } from "node:timers/promises";

/** Asks again for as long as `check` throws or gives false. Unlike Vitest's own, it also serves Playwright and the bench. */
export async function eventually<Value>(check: () => Value | false | Promise<Value | false>): Promise<Value> {
  for (const deadline = Date.now() + 30_000; ; await pause(25)) {
    try {
      const value = await check();
      if (value === false) throw new Error(`This never came true: ${check}`);
      return value;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
