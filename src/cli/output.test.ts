import { expect, test, vi } from "vitest";
import { printResult } from "./output";

test.each([
  [true, "a<U+001B>[2J<U+202E>b\n"],
  [false, "a\u001B[2J\u202Eb\n"],
])("only a terminal gets control characters spelt out (%s)", (isTTY, written) => {
  const write = vi.fn();
  vi.stubGlobal("process", { stdout: { isTTY, write } });
  try {
    printResult({ value: null, text: "a\u001B[2J\u202Eb" });
  } finally {
    vi.unstubAllGlobals();
  }
  expect(write.mock.calls).toEqual([[written]]);
});
