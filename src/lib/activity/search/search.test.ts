import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Highlighted, highlight, snippetOf } from "./snippet";
import { tsqueryOf, vectorOf } from "./terms";
import { queryTerms } from "./words";

const SEEDED = { seed: 7, numRuns: 300 };
const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "grapheme" }), fc.string());
const marked = (parts: Highlighted) => parts.map(({ text, match }) => (match ? `[${text}]` : text)).join("");

/** What Postgres does with the two texts. */
function finds(query: string, text: string) {
  const stored = vectorOf(text).replaceAll("'", "").split(" ");
  return tsqueryOf(queryTerms(query))
    .replaceAll("'", "")
    .split(" & ")
    .every((term) => stored.some((word) => (term.endsWith(":*") ? word.startsWith(term.slice(0, -2)) : word === term)));
}

describe("a query", () => {
  test.each([
    ["migr", "The Migration runs", "The [Migr]ation runs"],
    ["r m", "The Migration runs", "The [M]igration [r]uns"],
    ["policy", "retryPolicy retry_policy", "retry[Policy] retry_[policy]"],
    ["server", "HTTPServer", "HTTP[Server]"],
    ["src/auth.ts", "Edit src/server/auth.ts", "Edit [src]/server/[auth].[ts]"],
    ["cafe", "Cafe\u0301 CAFÉS", "[Cafe\u0301] [CAFÉ]S"],
    ["STRASSE", "Straße", "[Straße]"],
    ["istanbul", "İstanbul", "[İstanbul]"],
    ["οδος", "ΟΔΌΣ", "[ΟΔΌΣ]"],
    ["мигр", "Миграция", "[Мигр]ация"],
    ["api", "ＡＰＩ接口", "[ＡＰＩ]接口"],
    ["库", "迁移数据库表", "迁移数据[库]表"],
    ["数据", "迁移数据库表", "迁移[数据]库表"],
    ["迁移数据库", "先迁移数据库表", "先[迁移数据库]表"],
    ["データベース", "新ﾃﾞｰﾀﾍﾞｰｽを移行", "新[ﾃﾞｰﾀﾍﾞｰｽ]を移行"],
    ["베이스", "데이터베이스를", "데이터[베이스]를"],
    ["ข้อมูล", "ย้ายฐานข้อมูลใหม่", "ย้ายฐาน[ข้อมูล]ใหม่"],
    ["كتب", "كَتَبَ", "[كَتَبَ]"],
    ["كتاب 12", "کتاب‌ها ۱۲۳", "[کتاب]‌ها [۱۲]۳"],
    ["🚀", "Ship🚀it ⚠️", "Ship[🚀]it ⚠️"],
    ["👩‍💻", "👩 👩‍💻", "👩 [👩‍💻]"],
    ["योजना", "नई योजना", "नई [योजना]"],
    ["database", "data\u00adbase", "[data\u00adbase]"],
  ])("%s finds and marks %s", (query, text, expected) => {
    expect(finds(query, text)).toBe(true);
    expect(marked(highlight(text, queryTerms(query)))).toBe(expected);
  });

  test.each([
    ["gration", "Migration"],
    ["migration rollback", "Migration"],
    ["据数", "数据库"],
    ["バス", "パス"],
  ])("%s does not find %s", (query, text) => expect(finds(query, text)).toBe(false));

  test("made of a text's beginning finds that text", () => {
    const letters = fc.constantFrom(..."abÉßİςж数据のデー한 -_1");
    fc.assert(
      fc.property(fc.array(letters, { minLength: 1, maxLength: 60 }), fc.nat(), (text, cut) => {
        const query = text.slice(0, 1 + (cut % text.length)).join("");
        fc.pre(queryTerms(query).length > 0);
        expect(finds(query, text.join(""))).toBe(true);
      }),
      SEEDED,
    );
  });

  test("never holds anything that Postgres would read as syntax", () => {
    fc.assert(
      fc.property(anyText, (text) => {
        expect(vectorOf(text)).toMatch(/^('[\p{L}\p{N}\p{M}\p{Extended_Pictographic}]+' ?)*$/u);
        expect(tsqueryOf(queryTerms(text))).toMatch(/^('[\p{L}\p{N}\p{M}\p{Extended_Pictographic}]+'(:\*)?( & )?)*$/u);
      }),
      SEEDED,
    );
  });
});

test("marking keeps every character", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const parts = highlight(text, queryTerms(text.slice(0, 5)));
      expect(parts.map((part) => part.text).join("")).toBe(text);
    }),
    SEEDED,
  );
});

test("a snippet is one line around the match, wherever that is", () => {
  for (let filler = 1_980; filler < 2_010; filler++) {
    const text = `${"x".repeat(filler)}rollback\n\n## Then\n- Run the **rollback** \u202escript.\n`;
    expect(marked(snippetOf(text, ["rollback"]))).toBe("Run the [rollback] script.");
  }
});

test("encoded data does not crowd out the words after it", () => {
  const data = Array.from({ length: 100_000 }, (_, at) => `aB${at}`).join("");
  expect(finds("rollback", `${data}\n\nRollback`)).toBe(true);
});

test("the words of the largest text fit into one vector", () => {
  const han = Array.from({ length: 500_000 }, (_, at) => String.fromCodePoint(0x20000 + ((at * at) % 40_009))).join("");
  const numbers = Array.from({ length: 300_000 }, (_, at) => at).join(" ");
  for (const text of [han, numbers, "a".repeat(2_000_000)]) {
    expect(new TextEncoder().encode(vectorOf(text)).length).toBeLessThan(1_000_000);
  }
});
