import fc from "fast-check";
import { expect, test } from "vitest";
import { begunMention, completes, findMentions } from "./mentions";

const people = ["Lead", "Lead Reviewer", "审阅者", "C++ (owner)", "검토자", "מנהל", "مدیر", "İzleyici", "लेखक"].map(
  (name) => ({ id: name, name }),
);
const mentioned = (text: string) => findMentions(text, people).flatMap(({ userIds }) => userIds);

test("the longest name wins, in any case, and an address or a longer word mentions nobody", () => {
  expect(mentioned("@lead reviewer, and @Lead.")).toEqual(["Lead Reviewer", "Lead"]);
  expect(mentioned("me@Lead.example @Leader")).toEqual([]);
});

test("every mention is found, in order, at its place", () => {
  const property = fc.property(fc.array(fc.tuple(fc.constantFrom(...people), fc.lorem())), (parts) => {
    const text = parts.map(([{ name }, words]) => `@${name}, ${words}`).join(" ");
    expect(findMentions(text, people).map(({ start, end }) => text.slice(start + 1, end))).toEqual(
      parts.map(([{ name }]) => name),
    );
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["请@审阅者看一下", ["审阅者"]],
  ["これは＠Leadさんに", ["Lead"]],
  ["@검토자님 확인", ["검토자"]],
  ["ให้@Leadดู", ["Lead"]],
  ["שלחתי ל@מנהל", ["מנהל"]],
  ["@مدير ببین", ["مدیر"]],
  ["@izleyici", ["İzleyici"]],
  ["@लेखकों @مدیر‌ها почта@Lead.example", []],
])("%s", (text, names) => expect(mentioned(text)).toEqual(names));

test.each([
  ["请＠阅", ["审阅者"]],
  ["@iz", ["İzleyici"]],
  ["@rev", ["Lead Reviewer"]],
  ["@view", []],
  ["me@le", []],
])("typing %s offers %j", (text, names) => {
  const begun = begunMention(text, text.length);
  expect(people.filter(({ name }) => begun !== undefined && completes(begun, name)).map(({ id }) => id)).toEqual(names);
});
