// Text features, in other scripts than Latin.
import fc from "fast-check";
import { expect, test } from "vitest";
import { changedWords } from "../diff/words";
import { renderDiff } from "../markdown/diff";
import { openingOf } from "../markdown/opening";
import { renderMarkdown } from "../markdown/render";
import { titleOf } from "../markdown/title";
import { clip } from "./clip";
import { fold } from "./fold";
import { initialsOf } from "./initials";
import { isolated } from "./scripts";
import { sortKeyOf } from "./sort-key";

test.each([
  ["کتاب علی", "كتاب علي"],
  ["۱۲۳", "123"],
  ["٤٥", "४५"],
  ["İSTANBUL ILIK", "istanbul ılık"],
  ["ΟΔΌΣ", "οδος"],
  ["שָׁלוֹם", "שלום"],
  ["ｶﾞｲﾄﾞ", "ガイド"],
  ["ЁЛКА", "елка"],
])("a search takes %s for %s", (one, other) => expect(fold(one)).toBe(fold(other)));

test.each([
  ["باد", "پدر", "تهران", "جدول", "چاپ", "خانه", "کتاب", "گزارش", "لیست"],
  ["гора", "ґанок", "екран", "єнот", "жук", "ідея", "кіт"],
  ["アプリ", "かいぜん", "テスト", "ログ"],
  ["lody", "łódź", "most"],
])("titles sort alphabetically from %s", (...titles) => {
  const keys = titles.map((title) => sortKeyOf(fold(title)));
  expect(keys.toSorted()).toEqual(keys);
});

test("a clipped text ends after a whole character", () => {
  const characters = fc.array(fc.constantFrom("👩‍👩‍👧", "🇮🇷", "👍🏽", "कि", "น้ำ", "e\u0301", "𠮷"), { minLength: 1 });
  const property = fc.property(characters, fc.integer({ min: 10, max: 40 }), (parts, longest) => {
    const clipped = clip(parts.join(""), longest);
    expect(clipped.length).toBeLessThanOrEqual(longest);
    expect(parts.map((_, at) => parts.slice(0, at + 1).join(""))).toContain(clipped.replace("…", ""));
  });
  fc.assert(property, { seed: 1 });
  expect(titleOf(`# ${"🇮🇷".repeat(40)}`)).toBe(`${"🇮🇷".repeat(29)}…`);
});

test("a first screen shows the start of a paragraph that has no spaces", () => {
  expect(openingOf(`<p>${"缓存价格".repeat(100)}</p>`, 101).html).toBe(`<p>${"缓存价格".repeat(25)} …</p>`);
});

test.each([
  ["علی‌رضا", "ع"],
  ["مدیر پروژه", "م\u200cپ"],
  ["เจ้าของ โครงการ", "จค"],
  ["审阅者", "审"],
  ["владелец проекта", "ВП"],
  ["🦊", "🦊"],
  ["Project's Owner", "PO"],
])("the initials of %s", (name, initials) => expect(initialsOf(name)).toBe(initials));

test("only a right-to-left name is isolated", () => {
  expect(["Owner", "审阅者", "מנהל"].map(isolated)).toEqual(["Owner", "审阅者", "\u2068מנהל\u2069"]);
});

test.each([
  ["เก็บข้อมูลไว้หนึ่งชั่วโมง", "ชั่วโมง", "วัน"],
  ["キャッシュサーバーをつかいます", "サーバー", "ファイル"],
  ["把计数器保存一天", "天", "周"],
  ["डेटा को एक दिन रखें", "दिन", "महीना"],
  ["داده را نگه می‌داریم", "می‌داریم", "می‌دارند"],
  ["ask the 👩‍💻 first", "👩‍💻", "👩‍🔬"],
])("a change in %s marks one word", (before, old, now) => {
  const after = before.replace(old, now);
  expect(renderDiff(before, after).html).toContain(`<del>${old}</del><ins>${now}</ins>`);
  expect(changedWords(before, after, "after").map((span) => after.slice(...span))).toEqual([now]);
});

test.each([
  ["API باید سریع باشد", ["p rtl"]],
  ["`--force` را نزنید", ["p rtl"]],
  ["Translate the label to שלום first", []],
  ["- یک مورد\n- مورد دوم\n- English\n- `src/`", ["ul rtl", "p ltr"]],
  ["> ציטוט", ["blockquote rtl"]],
  ["| نام | مقدار |\n|-|-|\n| یک | 2 |", ["div rtl"]],
  ["```\nسلام\n```", []],
])("the direction of %j", (source, marked) => {
  const found = renderMarkdown(source).html.matchAll(/<(\w+)[^>]* dir="(\w+)"/g);
  expect(Array.from(found, ([, tag, direction]) => `${tag} ${direction}`)).toEqual(marked);
});
