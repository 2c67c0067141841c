import { expect, test } from "vitest";
import { anchorAt } from "./anchor";
import { renderMarkdown } from "./render";
import { applySuggestion } from "./suggestion";
import { textOf } from "./text";

/** Replaces the last occurrence of `quote` in the rendered text. */
function apply(source, quote, replacement) {
  const { html } = renderMarkdown(source);
  const start = textOf(html).lastIndexOf(quote);
  return applySuggestion(source, html, anchorAt(textOf(html), start, start + quote.length), replacement);
}

test.each([
  ["Use **Redis** here.", "Redis", "Postgres", "Use **Postgres** here."],
  ["# Redis\n\nUse Redis.", "Redis", "$& it", "# Redis\n\nUse $& it."],
  ["Call `f(a[0])` twice.", "f(a[0])", "", "Call `` twice."],
  ["- one\r\n  two\r\n- three\r\n", "one\ntwo", "1\n  2", "- 1\r\n  2\r\n- three\r\n"],
])("%j takes a replacement for %j", (source, quote, replacement, result) => {
  expect(apply(source, quote, replacement)).toBe(result);
});

test.each([
  ["markup inside the passage", "Use **Redis** here.", "Use Redis"],
  ["a plain twin of a passage with markup", "Use Redis there. Use **Redis** here.", "Use Redis"],
])("nothing is guessed with %s", (_, source, quote) => expect(apply(source, quote, "x")).toBeNull());
