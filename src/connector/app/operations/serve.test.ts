import { expect, test } from "vitest";
import { answerOperation } from "./serve";

test("the connector checks each operation itself, and keeps its own errors on the machine", async () => {
  const logged = [];
  const ask = (name: string, input: unknown, handle: () => unknown = () => null) =>
    answerOperation({ "harness.rescan": handle } as never, { log: (line) => logged.push(line) } as never, name, input);
  expect(await ask("harness.rescan", {})).toEqual({ output: null });
  expect(await ask("constructor", {})).toMatchObject({ refusal: { code: "not_found" } });
  expect(await ask("harness.rescan", "ls")).toMatchObject({ refusal: { code: "invalid" } });
  expect(await ask("harness.rescan", {}, () => "x".repeat(100_000))).toMatchObject({ refusal: { code: "too_large" } });
  expect(JSON.stringify(await ask("harness.rescan", {}, () => Promise.reject(new Error("private"))))).not.toContain(
    "private",
  );
  expect(logged).toEqual(["harness.rescan failed: private"]);
});
