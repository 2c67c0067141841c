// One secret can be stored in several spellings: as it was typed, as Markdown shows it, and cut short in a title.

import { escapeRegExp } from "es-toolkit";
import MarkdownIt from "markdown-it";
import { MIN_ERASED_LENGTH } from "../events/erasure";
import { renderMarkdown } from "./render";
import { textOf } from "./text";
import { titleOf } from "./title";

/** The characters, besides white space, that rendering can take out of the middle of a text. */
export const MARKUP = "*_~`\\>";

const SKIPPED = `[\\s${escapeRegExp(MARKUP)}]`;
const IS_SKIPPED = new RegExp(`^${SKIPPED}$`);
const INLINE_MARKUP = /[*_~`\\]/;
const ALL_SKIPPED = new RegExp(SKIPPED, "g");
const ENTITY = /&#?\w{1,32};/g;
const ENTITY_OR_CHARACTER = new RegExp(`${ENTITY.source}|.`, "gs");
/** Nothing is cut shorter than 40 characters, the ellipsis included. A quotation may follow its cut with a quote mark. */
const CUT = /…(?:$(?<=[^\n]{40})|(?=")(?<=[^\n"]{40}))/g;
const { unescapeAll } = new MarkdownIt().utils;

/** A text without markup, white space and entities, and where in the text each remaining character starts and ends. */
function skeletonOf(text: string) {
  const [characters, starts, ends]: [string[], number[], number[]] = [[], [], []];
  for (const { 0: written, index } of text.matchAll(ENTITY_OR_CHARACTER)) {
    const shown = written.length > 1 ? unescapeAll(written) : written;
    if (IS_SKIPPED.test(shown)) continue;
    characters.push(shown);
    for (let unit = 0; unit < shown.length; unit++) {
      starts.push(index);
      ends.push(index + written.length);
    }
  }
  return { text, bare: characters.join(""), starts, ends };
}

type Skeleton = ReturnType<typeof skeletonOf>;

export const withoutMarkup = (text: string) =>
  text.replace(ENTITY, (entity) => unescapeAll(entity)).replace(ALL_SKIPPED, "");

/** Each passage that is `bare` but for markup, by itself and with the markup that touches it. */
function passagesIn({ text, bare: all, starts, ends }: Skeleton, bare: string) {
  const passages: { core: string; whole: string }[] = [];
  for (let at = all.indexOf(bare); at >= 0; at = all.indexOf(bare, at + bare.length)) {
    let [start, end] = [starts[at] ?? 0, ends[at + bare.length - 1] ?? 0];
    const core = text.slice(start, end);
    while (INLINE_MARKUP.test(text[start - 1] ?? "")) start--;
    while (INLINE_MARKUP.test(text[end] ?? "")) end++;
    passages.push({ core, whole: text.slice(start, end) });
  }
  return passages;
}

/** The beginnings of `bare` that an ellipsis cuts off. */
function* cutsIn({ text, bare: all, starts }: Skeleton, bare: string) {
  const cuts = new Set(Array.from(text.matchAll(CUT), ({ index }) => index));
  if (cuts.size === 0) return;
  const opening = bare.slice(0, MIN_ERASED_LENGTH);
  for (let at = all.indexOf(opening); at >= 0; at = all.indexOf(opening, at + 1)) {
    let length = opening.length;
    while (length < bare.length && all[at + length] === bare[length]) length++;
    const cut = starts[at + length] ?? -1;
    if (length < bare.length && cuts.has(cut)) yield text.slice(starts[at], cut + 1);
  }
}

const oneLine = (text: string) => text.replace(/\s+/g, " ");

/** A passage that rendering leaves as it is, such as `pass_word1` beside `password1`, is another text. */
function* renderingsIn(source: Skeleton, rendered: Skeleton, secret: string, bare: string) {
  const title = skeletonOf(titleOf(source.text));
  if (![source, rendered, title].some(({ text }) => oneLine(text).includes(oneLine(secret)))) return;
  const [written, shown] = [passagesIn(source, bare), passagesIn(rendered, bare)];
  const surplus = new Map<string, number>();
  for (const { whole } of written) surplus.set(whole, (surplus.get(whole) ?? 0) + 1);
  for (const { whole } of shown) surplus.set(whole, (surplus.get(whole) ?? 0) - 1);
  for (const { core, whole } of [...written, ...shown])
    if (surplus.get(whole) !== 0 || oneLine(core) === oneLine(secret)) yield core;
  for (const { core } of passagesIn(title, bare)) if (!source.text.includes(core)) yield core;
}

/** The secrets, and every other spelling of them that the stored texts hold or show. */
export function spellingsOf(secrets: string[], texts: Iterable<string>): string[] {
  const wanted = secrets
    .map((secret) => ({ secret, bare: withoutMarkup(secret) }))
    .filter(({ bare }) => bare.length >= MIN_ERASED_LENGTH);
  const spellings = new Set(secrets);
  for (const text of new Set([...secrets, ...texts])) {
    const all = withoutMarkup(text);
    if (!wanted.some(({ bare }) => all.includes(bare.slice(0, MIN_ERASED_LENGTH)))) continue;
    const source = skeletonOf(text);
    let rendered: Skeleton | undefined;
    for (const { secret, bare } of wanted) {
      for (const cut of cutsIn(source, bare)) spellings.add(cut);
      if (!source.bare.includes(bare)) continue;
      rendered ??= skeletonOf(textOf(renderMarkdown(text).html));
      for (const spelling of renderingsIn(source, rendered, secret, bare)) spellings.add(spelling);
    }
  }
  return [...spellings];
}
