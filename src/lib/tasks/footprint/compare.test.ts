import { expect, test } from "vitest";
import { compareWithPlan } from "./compare";

const compare = (named: string[], paths: string[]) => {
  const { files, untouched } = compareWithPlan(
    named,
    paths.map((path) => ({ path, change: "modified" })),
  );
  return { planned: files.map(({ plannedAs }) => plannedAs), untouched };
};

test("a file is planned by its path, the end of it, its folder or a glob", () => {
  const named = [
    "src/a.ts",
    "cart/total.ts",
    "docs/",
    "e2e/**/*.spec.ts",
    "café.md",
    "src/read.ts",
    "/tmp/x.log",
    "if/else",
  ];
  const changed = ["src/a.ts", "apps/cart/total.ts", "docs/a/b.md", "e2e/a/b.spec.ts", "cafe\u0301.md", "src/beta.ts"];
  expect(compare(named, changed)).toEqual({ planned: [...named.slice(0, 5), null], untouched: ["src/read.ts"] });
});

test("a short name or a folder covers no more than the full path that it stands beside", () => {
  const named = ["src/", "src/cart/index.ts", "index.ts"];
  expect(compare(named, ["src/cart/index.ts", "src/auth/index.ts", "index.ts"])).toEqual({
    planned: ["src/cart/index.ts", null, "index.ts"],
    untouched: [],
  });
});
