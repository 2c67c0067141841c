import { expect, test } from "vitest";
import { createResolver } from "./resolve";

test("a name that thousands of a plan's paths share is resolved without comparing each pair", () => {
  const paths = Array.from({ length: 60_000 }, (_, at) => `src/m${at}/index.ts`);
  const mentioned = new Map(paths.map((path) => [path, false]));
  const resolve = createResolver(new Map([["web/src/m7/index.ts", "file"]]), mentioned, "");
  expect(["web/src/m7/index.ts", "src/m8/index.ts", "other/index.ts"].map((path) => resolve(path).state)).toEqual([
    "file",
    "new",
    "unnamed",
  ]);
});
