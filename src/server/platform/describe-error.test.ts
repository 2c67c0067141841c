import { PrismaClientValidationError } from "@prisma/client/runtime/client";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { describeError } from "./describe-error";

const FAULTS: ((value: string) => unknown)[] = [
  (value) => JSON.parse(value),
  (value) => new URL(`/${value}`),
  (value) => Buffer.alloc(value as never),
  (value) => z.strictObject({}).parse({ [value]: 1 }),
  (value) => new Error("It failed.", { cause: new Error(`No answer from https://example.com/${value}`) }),
  (value) => Object.assign(new Error("A check failed."), { detail: `Failing row contains (${value}).` }),
  (value) => {
    const message = `\nInvalid \`prisma.user.create()\` invocation:\n\n{\n  name: "${value}"\n}\n\nArgument \`id\` is missing.`;
    return new PrismaClientValidationError(message, { clientVersion: "" });
  },
  (value) => value,
];

test("no kind of error gives away the value that it failed on", async () => {
  const values = fc
    .tuple(fc.string(), fc.constantFrom("", "\n", "\n    at ", '"'))
    .map((parts) => `SECRET${parts.join("")}SECRET`);
  await fc.assert(
    fc.asyncProperty(values, fc.constantFrom(...FAULTS), async (value, fail) => {
      const error = await Promise.resolve(value)
        .then(fail)
        .catch((thrown) => thrown);
      expect(JSON.stringify(describeError(error))).not.toContain("SECRET");
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("its kind, its code and its place are kept", () => {
  expect(describeError(Object.assign(new RangeError("It can't be done."), { code: "E_FULL" }))).toMatchObject({
    type: "RangeError",
    code: "E_FULL",
    message: "It can't be done.",
    stack: expect.arrayContaining([expect.stringContaining("describe-error.test.ts")]),
  });
});
