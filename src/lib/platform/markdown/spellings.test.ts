import fc from "fast-check";
import { expect, test } from "vitest";
import { clip } from "../text/clip";
import { renderMarkdown } from "./render";
import { spellingsOf } from "./spellings";
import { textOf } from "./text";

test.each([
  ["asterisks", "hun*ter*2000", "hunter2000"],
  ["underscores", "top-_secret_-2000", "top-secret-2000"],
  ["escapes", "hun\\_ter\\*2000", "hun_ter*2000"],
  ["entities", "hun&amp;ter&#50;000", "hun&ter2000"],
  ["code and strikes", "hun`ter`~~20~~00", "hunter2000"],
  ["a wrapped line", "correct horse\n> battery", "correct horse\nbattery"],
])("with %s, the source and the rendered text lead to each other", (_name, written, shown) => {
  const plan = `> Sign in with **${written}** today.`;
  expect(spellingsOf([shown.replace("\n", " ")], [plan])).toContain(written);
  expect(spellingsOf([written], [plan])).toContain(shown);
});

test("a text that only resembles the secret is left alone", () => {
  const texts = ["okapi4711 and okapi_4711", "`okapi*47*11`", "okapi 4711", "Keys start with okapi471… here"];
  expect(spellingsOf(["okapi4711"], texts)).toEqual(["okapi4711"]);
  expect(spellingsOf(["password_"], ["A password_ and a password"])).toEqual(["password_"]);
});

const word = fc.stringMatching(/^[a-z\d]{4,12}$/);

test("whatever markup a secret holds, its rendered text finds it", () => {
  const markup = fc.constantFrom("", "*", "**", "_", "`", "~~", "\\", "\\*", "&amp;", "&#42;", "-");
  fc.assert(
    fc.property(word, fc.array(fc.tuple(markup, word), { minLength: 1, maxLength: 5 }), (first, rest) => {
      const written = first + rest.flat().join("");
      expect(spellingsOf([textOf(renderMarkdown(written).html).trim()], [`Use ${written} here.`])).toContain(written);
    }),
    { seed: 13 },
  );
});

test("wherever a secret is cut, what is left of it is found", () => {
  const secret = "k7Qz".repeat(15);
  fc.assert(
    fc.property(fc.integer({ min: 8, max: 58 }), fc.boolean(), (left, isQuoted) => {
      const cut = clip(`${"A title ".repeat(5)}${secret}`, 40 + left + 1);
      expect(spellingsOf([secret], [isQuoted ? `Revert "${cut}"` : cut])).toContain(`${secret.slice(0, left)}…`);
    }),
    { seed: 13 },
  );
});
