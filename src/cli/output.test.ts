import { afterEach, expect, test, vi } from "vitest";
import { printResult } from "./output";

afterEach(() => vi.unstubAllGlobals());

test.each([
  [true, "a<U+001B>[2J<U+202E>b\n"],
  [false, "a\u001B[2J\u202Eb\n"],
])("only a terminal gets control characters spelt out (%s)", (isTTY, written) => {
  const write = vi.fn();
  vi.stubGlobal("process", { stdout: { isTTY, write } });
  printResult({ value: null, text: "a\u001B[2J\u202Eb" });
  expect(write.mock.calls).toEqual([[written]]);
});
