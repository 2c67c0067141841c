import fc from "fast-check";
import { expect, test } from "vitest";
import { findCredentials } from "@/lib/platform/credentials/scan";
import { FIELD_NAMES, fieldsFrom, issueOf } from "./draft";
import { withoutCredentials } from "./findings";
import { prefilledLink, readIssueUrl, siteOf } from "./links";
import { mergeFields } from "./merge";
import { readReport } from "./read-report";
import { readRepository } from "./repository";

const SEED = { seed: 1 };
const anyFields = fc.record(Object.fromEntries(FIELD_NAMES.map((name) => [name, fc.lorem({ maxCount: 6 })])));
const draftOf = (fields) => ({ fields: fieldsFrom((name) => fields[name] ?? ""), repository: null, marker: "0" });

test("a body reads back into the fields that it was made from, however the file was saved", () => {
  fc.assert(
    fc.property(anyFields, fc.constantFrom("\n", "\r\n"), fc.constantFrom("", "\uFEFF"), (fields, lineEnd, mark) => {
      const { title, body } = issueOf(draftOf(fields));
      expect(readReport(`${mark}# ${title}\n\n${body.replace(/<!--.*/, "")}`.replaceAll("\n", lineEnd))).toEqual(
        fields,
      );
    }),
    SEED,
  );
});

test("a free report loses no line but its task's name, and code is left as it is", () => {
  const code = "```\n# not a heading\n\n\n\nExpected: no label\n```";
  const report = `# Gate loops\n**Task slug:** billing\nUrgency: high\n\nIt loops.\n\n## Notes\n${code}\n\n- OBSERVED PROBLEM: Twice.\n### Evidence\nA log.`;
  expect(readReport(report)).toMatchObject({
    title: "Gate loops",
    problem: `It loops.\n\n## Notes\n${code}\n\nTwice.`,
    impact: "Urgency: high",
    context: "A log.",
  });
  expect(readReport("Summary: It hangs.").title).toBe("It hangs.");
});

test("no credential is left in any field, and the other fields stay", () => {
  const secret = `ghp_${"a1B9".repeat(9)}`;
  fc.assert(
    fc.property(anyFields, fc.constantFrom(...FIELD_NAMES), (fields, name) => {
      const { draft, removed } = withoutCredentials(draftOf({ ...fields, [name]: `${fields[name]} ${secret}` }));
      expect(draft.fields).toEqual({ ...fields, [name]: `${fields[name]} [credential-1]` });
      expect([removed.length, findCredentials(issueOf(draft).text)]).toEqual([1, []]);
    }),
    SEED,
  );
});

test("two edits of one text are both kept, or else named as a conflict", () => {
  const base = Array.from({ length: 12 }, (_, at) => `word${at}`);
  const place = fc.integer({ min: 0, max: 11 });
  const problemOf = (words: string[]) => draftOf({ problem: words.join(" ") }).fields;
  fc.assert(
    fc.property(place, place, (mine, theirs) => {
      const current = problemOf(base.with(theirs, "theirs"));
      const { fields, conflicts } = mergeFields(problemOf(base), problemOf(base.with(mine, "mine")), current);
      if (Math.abs(mine - theirs) > 1)
        expect(fields).toEqual(problemOf(base.with(mine, "mine").with(theirs, "theirs")));
      else expect({ fields, conflicts }).toEqual({ fields: current, conflicts: ["problem"] });
    }),
    SEED,
  );
});

test("a repository is read from its name or address, and nothing else gets into a request's path", () => {
  const forms = ["a/b.js", " https://github.com/a/b.js/issues/3 ", "git@github.com:a/b.js.git", "github.com/a/b.js/"];
  expect(forms.map(readRepository)).toEqual(forms.map(() => "a/b.js"));
  expect(["a", "a/..", "a/b/c", "a/b?x", "a b/c", "a/b is:private"].filter(readRepository)).toEqual([]);
});

test("links follow the API's host, and leave out a body that is too long once it is encoded", () => {
  const sites = ["https://api.github.com", "https://api.acme.ghe.com", "https://api.example.com/api/v3"].map(siteOf);
  expect(sites).toEqual(["https://github.com", "https://acme.ghe.com", "https://api.example.com"]);
  const fits = (body: string) => prefilledLink("https://github.com", "a/b", { title: "T", body }).hasBody;
  expect([fits("a".repeat(700)), fits("门".repeat(700))]).toEqual([true, false]);
  const read = (url: string) => readIssueUrl(url, "https://github.com", "a/b")?.number;
  expect(["https://github.com/A/B/issues/7?x", "https://example.com/a/b/issues/7", "javascript:1"].map(read)).toEqual([
    7,
    undefined,
    undefined,
  ]);
});

test("a report's headings may be underlined, numbered or decorated, and only an opening one is its title", () => {
  const report =
    "Stuck\n=====\n\nSummary\n---\nIt hangs.\n\n## 1. Steps\nApprove.\n##\u00A0✅ Expected\u00A0result\nIt opens.";
  expect(readReport(report)).toMatchObject({
    title: "Stuck",
    problem: "It hangs.",
    steps: "Approve.",
    expected: "It opens.",
  });
  expect(readReport("It hangs.\n## Environment\nVersion: 0.6.0\nNode 20")).toMatchObject({
    title: "It hangs.",
    problem: "It hangs.\n## Environment\nNode 20",
    version: "0.6.0",
  });
});
