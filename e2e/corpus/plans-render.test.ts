import { describe, expect, test } from "vitest";
import { renderDiff } from "@/lib/platform/markdown/diff";
import { renderMarkdown } from "@/lib/platform/markdown/render";
import { textOf } from "@/lib/platform/markdown/text";
import { titleOf } from "@/lib/platform/markdown/title";
import { filesOf } from "../support/corpus";

const plans = filesOf("plans/plans.json");

describe.each(plans)("%s", (_, source) => {
  const { html, outline } = renderMarkdown(source);

  test("shows every word, in order", () => {
    const shown = textOf(html);
    const words = source
      // List numbers, ticks and entities are drawn, not written.
      .replace(/^[\s>]*(?:\d+[.)]|[-*] \[[xX]\]) |&(?:gt|lt|amp);/gm, "")
      // A link whose text is its address shows that once.
      .replace(/\[([^\]]+)\]\(\1\)/g, "$1")
      .match(/[\p{L}\p{N}]+/gu);
    let at = 0;
    for (const word of words) {
      at = shown.indexOf(word, at);
      expect(at, word).toBeGreaterThanOrEqual(0);
      at += word.length;
    }
  });

  test("is formatted, with its title first in the outline", () => {
    expect(html).not.toContain("md-notice");
    expect(outline[0].text).toBe(titleOf(source));
    for (const { id } of outline) expect(html.split(` id="${id}"`)).toHaveLength(2);
  });

  test("shows a one-word edit as that word", () => {
    const at = source.indexOf(" the ", source.length / 2);
    const diff = renderDiff(source, `${source.slice(0, at)} every ${source.slice(at + " the ".length)}`);
    expect(diff.html.match(/<(ins|del)\b.*?<\/\1>/gs).map(textOf)).toEqual(["the", "every"]);
  });
});
