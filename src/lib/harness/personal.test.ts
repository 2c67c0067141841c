import { expect, test } from "vitest";
import { digestOfText } from "@/lib/platform/digest";
import type { StoredScan } from "./delta";
import { reportOn } from "./describe";
import { harnessOf } from "./harness";
import { sharedScan } from "./personal";

type Files = Record<string, { text: string; ignored?: boolean }>;

function scanOf(files: Files): StoredScan {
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
  return { revision: 1, ...reportOn(harnessOf(sources, { ignored })) };
}

test("a scan that does not say what git ignores keeps back the files that are personal by name", () => {
  const paths = ["AGENTS.md", "AGENTS.override.md", ".claude/settings.local.json", ".claude/rules/a.local.md"];
  const scan = scanOf(Object.fromEntries(paths.map((path) => [path, { text: "{}" }])));
  const pathsIn = (each: StoredScan) => sharedScan(each).files.map(({ path }) => path);
  expect(pathsIn(scan)).toEqual([".claude/rules/a.local.md", "AGENTS.md", "AGENTS.override.md"]);
  expect(pathsIn({ ...scan, files: scan.files.map(({ ignored: _, ...file }) => file) })).toEqual(["AGENTS.md"]);
});
