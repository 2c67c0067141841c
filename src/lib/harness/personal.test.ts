import fc from "fast-check";
import { expect, test } from "vitest";
import { digestOfText } from "@/lib/platform/digest";
import { type StoredScan, withDelta } from "./delta";
import { reportOn } from "./describe";
import { harnessOf } from "./harness";
import { sharedDelta, sharedScan } from "./personal";

type Files = Record<string, { text: string; ignored?: boolean }>;

function scanOf(files: Files, revision = 1): StoredScan {
  const blank = { aliases: [], executable: false, secrets: [], obstacle: null };
  const entries = Object.entries(files);
  const sources = entries.map(([path, { text }]) => ({
    ...blank,
    path,
    text,
    size: text.length,
    digest: digestOfText(text),
  }));
  const ignored = new Set(entries.filter(([, file]) => file.ignored).map(([path]) => path));
  return { revision, ...reportOn(harnessOf(sources, { ignored })) };
}

test("a scan that does not say what git ignores keeps back the files that are personal by name", () => {
  const paths = ["AGENTS.md", "AGENTS.override.md", ".claude/settings.local.json", ".claude/rules/a.local.md"];
  const scan = scanOf(Object.fromEntries(paths.map((path) => [path, { text: "{}" }])));
  const pathsIn = (each: StoredScan) => sharedScan(each).files.map(({ path }) => path);
  expect(pathsIn(scan)).toEqual([".claude/rules/a.local.md", "AGENTS.md", "AGENTS.override.md"]);
  expect(pathsIn({ ...scan, files: scan.files.map(({ ignored: _, ...file }) => file) })).toEqual(["AGENTS.md"]);
});

test("a shared delta leads to the shared scan", () => {
  const text = fc.constantFrom("Always use npm here.", "Always use yarn here.", "See @.claude/rules/a.md", "{}");
  const path = fc.constantFrom("CLAUDE.md", ".claude/rules/a.md", ".claude/rules/b.md", ".claude/settings.local.json");
  const files = fc.dictionary(path, fc.record({ text, ignored: fc.boolean() }));
  let patched = 0;
  const property = fc.property(files, files, (first, second) => {
    const [before, after] = [scanOf(first), scanOf(second, 2)];
    const known = new Set(before.files.map((file) => JSON.stringify(file)));
    const delta = sharedDelta(before, {
      files: after.files.filter((file) => !known.has(JSON.stringify(file))),
      removed: Object.keys(first).filter((each) => !(each in second)),
      summary: after.summary ?? undefined,
    });
    if (!delta) return;
    patched++;
    expect(withDelta(sharedScan(before), 2, delta)).toEqual(sharedScan(after));
  });
  fc.assert(property, { seed: 13, numRuns: 300 });
  expect(patched).toBeGreaterThan(20);
});
