import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_POLICY } from "@/lib/identity/projects/policy";
import { upcastPolicy } from "@/lib/identity/projects/upcast-policy";
import { matcherOf } from "@/lib/platform/paths/glob";
import { globListField } from "@/lib/platform/paths/glob-field";
import { policyInputSchema, policySchema } from "./policy-schema";

const policyOf = (paths: string[]) => ({
  ...DEFAULT_POLICY,
  rules: [{ when: { paths }, approvals: 1, approverIds: [], authorMayApprove: false }],
  exemptPaths: paths,
});

test.each([
  ["db/a, db/b", ["db/a", "db/b"]],
  ["db/a，db/b、db/c", ["db/a", "db/b", "db/c"]],
  ["db/a;db/b,", ["db/a", "db/b"]],
  ['"db/a", `*.{sql, prisma}`', ["db/a", "*.{sql,prisma}"]],
  ["- db/./a\u200B", ["db/a"]],
  ["Design notes/old", ["Design notes/old"]],
])("%s is saved, or read from an old policy, as the paths that it names", (line, paths) => {
  expect(policyInputSchema.parse(policyOf([line]))).toEqual(policyOf(paths));
  expect(upcastPolicy(policyOf([line]))).toEqual(policyOf(paths));
});

test.each([
  "db/a db/b",
  "*.sql *.prisma",
  "db @team",
  "db/a|db/b",
  "^db/",
  "../db",
  "~/db",
  "C:/db",
  "https://a.example/db",
])("%s is refused, but blocks nothing where it was stored", (line) => {
  expect(policyInputSchema.safeParse(policyOf([line])).success).toBe(false);
  expect(policySchema.safeParse(upcastPolicy(policyOf([line]))).success).toBe(true);
});

test("a stored line with spaces protects either reading, and exempts no more than it did", () => {
  const { rules, exemptPaths } = policyInputSchema.parse(upcastPolicy(policyOf(["db/a db/b"])));
  const files = ["db/a/1.sql", "db/b/1.sql", "db/a db/b/1.sql", "db/c"];
  expect(files.filter(matcherOf(rules[0].when.paths))).toEqual(files.slice(0, 3));
  expect(files.filter(matcherOf(exemptPaths))).toEqual([files[2]]);
});

test("accents match however they are composed", () => {
  expect([matcherOf(["cafe\u0301"])("caf\u00e9/a"), matcherOf(["caf\u00e9"])("cafe\u0301/a")]).toEqual([true, true]);
});

test("what is saved is read back unchanged", () => {
  const lines = fc.string({ unit: fc.constantFrom(...'aab//*{},;. -"|@') });
  fc.assert(
    fc.property(lines, (line) => {
      const { data: paths } = globListField.safeParse([line]);
      if (paths) expect(upcastPolicy(policyOf(paths))).toEqual(policyOf(paths));
    }),
    { seed: 1, numRuns: 3_000 },
  );
});
