import fc from "fast-check";
import { expect, test } from "vitest";
import { findMentions } from "./mentions";

const people = ["Lead", "Lead Reviewer", "审阅者", "C++ (owner)"].map((name) => ({ id: name, name }));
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
