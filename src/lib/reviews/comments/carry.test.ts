import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreRevision } from "../../../../e2e/support/revisions";
import { carry } from "./carry";
import { linesOfSource } from "./lines";

/** The passage is written «like this». */
function parse(marked) {
  const start = marked.indexOf("«");
  const lines = linesOfSource(marked.replace(/[«»]/g, ""));
  return { lines, span: start < 0 ? null : { start, end: marked.indexOf("»") - 1 } };
}

const RUN = "Run the tests and commit.";
const USERS = `## Users\nCopy the accounts.\n${RUN}\n`;
const PRICES = `## Prices\nConvert to cents.\n${RUN}\n`;
const marked = (section) => section.replace(RUN, `«${RUN}»`);
const LONG = "Keep the old column until every reader has moved.";

// biome-ignore format: one line for each case
test.each([
  ["the second of two like sections goes", USERS + marked(PRICES), USERS],
  ["the first of them goes", marked(USERS) + PRICES, PRICES],
  ["the section after it goes", marked(USERS) + PRICES, marked(USERS)],
  ["the section before it goes", USERS + marked(PRICES), marked(PRICES)],
  ["its section goes and its twin is reworded", `${USERS}## Prices\n«Run the tests» and commit.`, USERS.replace("commit", "push")],
  ["its section is replaced", USERS + marked(PRICES), `${USERS}## Search\nBuild an index.\n${RUN}`],
  ["its section goes and the next takes its number", `## Step 1\nA.\n## Step 2\n«${RUN}»\nB.\n## Step 3\n${RUN}\nC.`, `## Step 1\nA.\n## Step 2\n${RUN}\nC.`],
  ["its item goes and the next takes its number", `1. Copy\n2. «Test»\n3. Drop\n4. Test`, "1. Copy\n2. Drop\n3. Test"],
  ["its subsection goes with its section", `## A\n### Tests\n${RUN} Now.\n## B\n### Tests\n«${RUN}» Now.`, `## A\n### Tests\n${RUN} Then.`],
  ["underlined sections", `A\n--\nOne.\n${RUN} Now.\n\nB\n--\n«${RUN}» Now.`, `A\n--\nOne.\n${RUN} Then.`],
  ["sections change places", `# T\n${marked(USERS)}${PRICES}## End\nA.\nB.`, `# T\n${PRICES}## End\nA.\nB.\n${marked(USERS)}`],
  ["its heading is reworded", USERS + marked(PRICES), USERS + marked(PRICES).replace("Prices", "Money")],
  ["a heading comes above it", `## A\nOne.\n«${RUN}»\n${PRICES}`, `## A\nOne.\n## Check\n«${RUN}»\n${PRICES}`],
  ["the lines around it change", "Copy rows.\n«Drop the prices table.»\nTell sales.", "Back up first!\n«Drop the prices table.»\nWrite notes."],
  ["two items change places", "- «Lint»\n- Build\n- Ship", "- Build\n- Ship\n- «Lint»"],
  ["a long line moves to another section", `## A\n«${LONG}»\nOne.\n## B\nTwo.`, `## A\nOne.\n## B\nTwo.\n«${LONG}»`],
  ["its line grows", "Use «Redis» here.", "A new opening. Use **«Redis»** here."],
  ["its lines are wrapped again", "> We keep «the old\n> column» for now, and drop\n> it later", "> We keep\n> «the old column» for\n> now, and drop it later"],
  ["repeats in its line", "Test staging, then «test» it, then test production.", "Then «test» it, then test production."],
  ["it is rewritten", "Use «Redis» here.", "Use Postgres here.\nWe dropped Redis."],
  ["its word turns up in the next line", "} «finally» {\nstop()", "} catch {\nfinally.stop()"],
  ["it becomes part of a word", "Wait «5 minutes» at most.", "Wait 15 minutes at most."],
  ["a line comes inside it", "«One\nTwo»", "One\nAnd a half\nTwo"],
  ["it has no spaces", "先备份，再«删除价格表»。", "确认之后再«删除价格表»。"],
])("when %s", (_, first, second) => {
  const [before, after] = [first, second].map(parse);
  expect(carry(before.lines, after.lines, [before.span])).toEqual([after.span]);
});

test("a passage is still found in a text too long and repetitive to score", () => {
  const steps = `${RUN}\n`.repeat(5_000);
  const [before, after] = [`First.\n${steps}«${RUN}»\n${steps}`, `Now\nthis.\n${steps}«${RUN}»\n${steps}`].map(parse);
  expect(carry(before.lines, after.lines, [before.span])).toEqual([after.span]);
});

const STOCK = [RUN, "- [ ] Update the docs", "```sh\nnpm test\n```", "### Checks\n\nExpected: all pass."];
const nameOf = (number) => number.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);

/** Sections that mix lines of their own with lines that they all share. */
const plans = fc
  .array(fc.array(fc.option(fc.constantFrom(...STOCK), { freq: 2 }), { maxLength: 6 }), { minLength: 2, maxLength: 8 })
  .map((sections) => {
    let count = 1_000;
    const own = () => Array.from({ length: 5 }, () => nameOf(count++)).join(" ");
    const bodies = sections.map((lines) => [own(), own(), ...new Set(lines.map((line) => line ?? own()))]);
    return `# Plan\n\n${bodies.map((body, index) => `## Task ${index}: ${body.join("\n\n")}`).join("\n\n")}\n`;
  });

test("with sections removed and lines reworded, no thread jumps and hardly any is wrongly outdated", () => {
  const scores = fc.sample(plans, { seed: 1, numRuns: 200 }).map(scoreRevision);
  const intact = scores.reduce((sum, score) => sum + score.intact, 0);
  expect(scores.flatMap(({ jumped }) => jumped)).toEqual([]);
  expect(scores.flatMap(({ wronglyOutdated }) => wronglyOutdated).length / intact).toBeLessThan(0.01);
});

test("whatever the two texts, a carried passage has the same letters", () => {
  const texts = fc.array(fc.constantFrom("ab ", "c ", "\n", "\n## ", "\n- ", "\n```\n"), {
    maxLength: 40,
    size: "max",
  });
  const letters = (text, { start, end }) => text.slice(start, end).replace(/[^a-c]/g, "");
  const property = fc.property(texts, texts, texts, texts, (head, middle, other, tail) => {
    const [before, after] = [middle, other].map((own) => [...head, ...own, ...tail].join(""));
    const spans = [...before.matchAll(/[a-c]+(?:[^a-c]+[a-c]+)?/g)].map(({ 0: text, index }) => ({
      start: index,
      end: index + text.length,
    }));
    expect(carry(linesOfSource(before), linesOfSource(before), spans)).toEqual(spans);
    for (const [index, span] of carry(linesOfSource(before), linesOfSource(after), spans).entries())
      if (span) expect(letters(after, span)).toBe(letters(before, spans[index]));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
