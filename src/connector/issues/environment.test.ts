import { expect, test } from "vitest";
import { valuesInEnvironment } from "./environment";

test("every value of an .env file counts, however it is written and whether or not it is in force", () => {
  const values = ["kuvarn-old", "kuvarn-first", "kuvarn-second", "aB3#xY9zQ", "kuvarn-tabbed", "kuvarn\nwrapped"];
  const [commented, first, second, hashed, tabbed, wrapped] = values;
  const text = `\uFEFF# A=${commented}\nA=${first}\nA="${second}" # now\n  \nB=${hashed}\n\tC =\t${tabbed}\nD="${wrapped}"`;
  const found = valuesInEnvironment(text.replaceAll("\n", "\r\n")).map(({ value }) => value);
  expect(found).toEqual(expect.arrayContaining(values));
});
