// The document's text stays as it is, so passages keep their places.
import { escapeHtml } from "@/lib/platform/markdown/reveal";
import { textOf } from "@/lib/platform/markdown/text";
import { isSurelyPath, mentionsIn, pathsMentionedIn } from "@/lib/platform/paths/mentions";
import { fileAddress } from "./address";

/** Far more than any real plan has. */
const MAX_LINKS = 5_000;
const PARTS = /<(\/?)(\w+)[^>]*>|[^<]+/g;
/** A sample's imports are not the plan's paths, and a link cannot hold another. */
const UNLINKED = ["a", "pre", "figcaption", "mark", "del", "summary"];

/** Makes a link of each path in `html`, which shows the version `number` of `markdown`. */
export function linkPaths(html: string, markdown: string, number: number, worktree?: string) {
  const mentioned = pathsMentionedIn(markdown, worktree);
  let [unlinked, isCode, links] = [0, false, 0];

  function linked(part: string) {
    const text = textOf(part);
    let [result, from] = ["", 0];
    for (const { path, line, start, end } of mentionsIn(text, worktree, isCode)) {
      // Emphasis or a change can cut a path in two.
      if (!mentioned.has(path) || start < from) continue;
      const address = escapeHtml(fileAddress(number, path, line));
      const link = `<a data-path="${escapeHtml(path)}" ${isSurelyPath(path) ? "href" : "data-href"}="${address}">`;
      result += `${escapeHtml(text.slice(from, start))}${link}${escapeHtml(text.slice(start, end))}</a>`;
      from = end;
      links++;
    }
    return result ? result + escapeHtml(text.slice(from)) : part;
  }

  return html.replace(PARTS, (part, slash, tag) => {
    if (!tag) return unlinked > 0 || links >= MAX_LINKS ? part : linked(part);
    if (UNLINKED.includes(tag)) unlinked += slash ? -1 : 1;
    if (tag === "code") isCode = !slash;
    return part;
  });
}
