import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { emailField, filledTextField, idField, nameField, passwordField } from "./fields";
import { refusalOfInput } from "./refusal";

const schema = z
  .object({
    projectId: idField,
    projectName: nameField,
    email: emailField,
    password: passwordField,
    role: z.enum(["owner", "viewer"]),
    approvals: z.int().min(1).max(20),
    paths: z.array(z.string()).max(2),
    files: z.array(z.strictObject({ path: z.string() })),
    answers: z.record(z.string(), z.string()),
    note: filledTextField("The note", 10),
    cursor: z.string().regex(/^\d+$/, "Use the cursor of the last page."),
  })
  .partial();

const refusalOf = (input: unknown) => {
  const { error } = schema.safeParse(input);
  return error && refusalOfInput(error);
};

test.each([
  [{ projectId: "a b" }, "The project id is not a valid id.", "projectId"],
  [{ projectName: " " }, "The project name cannot be empty.", "projectName"],
  [{ projectName: "\u200b" }, "The project name cannot be empty.", "projectName"],
  [{ email: "nobody" }, "The email is not a valid email address.", "email"],
  [{ password: "short" }, "The password must have at least 8 characters.", "password"],
  [{ role: "boss" }, 'The role must be one of "owner", "viewer".', "role"],
  [{ approvals: 21 }, "The number of approvals must be at most 20.", "approvals"],
  [{ approvals: 1.5 }, "The number of approvals must be a whole number.", "approvals"],
  [{ paths: ["a", "b", "c"] }, "The paths must have at most 2 items.", "paths"],
  [{ paths: ["a", 1] }, "Item 2 of the paths must be a string.", "paths[1]"],
  [{ files: [{}] }, "The path in item 1 of the files is missing.", "files[0].path"],
  [{ answers: { "Which key?": 1 } }, "An entry of the answers must be a string.", "answers"],
  [{ note: " " }, "The note is empty.", "note"],
  [{ cursor: "x" }, "Check the cursor. Use the cursor of the last page.", "cursor"],
  [null, "The input must be an object.", undefined],
])("%j is refused in plain words", (input, message, field) => {
  expect(refusalOf(input)).toMatchObject({ message, field });
});

test("whatever is sent, the refusal is a sentence that neither quotes it nor uses zod's words", () => {
  const SECRET = "hunter 2!";
  const value = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom(SECRET, [SECRET], { [SECRET]: 1 }, [{ path: "", [SECRET]: 1 }]),
  );
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(schema.shape)), value, (key, given) => {
      const refusal = refusalOf({ [key]: given });
      fc.pre(refusal !== undefined);
      expect(refusal.message).toMatch(/^[A-Z].*\.$/);
      expect(`${refusal.message} ${refusal.field}`).not.toMatch(/hunter|Invalid|expected|Too (big|small)/);
    }),
    { seed: 13, numRuns: 300 },
  );
});
