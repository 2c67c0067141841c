import { dirname } from "pathe";
import { z } from "zod";
import { parseJson } from "@/lib/platform/json";
import { memoizeWeak } from "@/lib/platform/memoize";
import { foldersAbove } from "@/lib/platform/paths/folders";
import { isSafePath } from "@/lib/platform/paths/safe-path";
import { countOf } from "@/lib/platform/text/count";
import type { ParsedFile } from "./file";
import type { Harness } from "./harness";
import { fileNameOf, placeOf } from "./paths";
import { isFilled } from "./prose";
import { referencesOf } from "./references";
import type { HarnessFile } from "./report";

type Doc = NonNullable<HarnessFile["doc"]>;

const CORE_DOCS = ["docs/ARCHITECTURE.md", "docs/TESTING.md"];
const MODULE_INDEX = ".ai/generated/module-index.json";
const GENERATED_DOCS = [MODULE_INDEX, ".ai/generated/public-surface.json"];

/** A document is stale after many commits to its subject, or after one that came long after it was written. */
const STALE_AFTER_COMMITS = 10;
const STALE_AFTER_DAYS = 90;
const DAY_MS = 86_400_000;
const IS_TEST = /(?:^|[/._-])(?:tests?|specs?|e2e|__tests__)[/._-]/i;

const generated = z.object({ kind: z.string(), generatedBy: z.string().min(1) });
const moduleIndex = z.object({
  layers: z.array(z.object({ modules: z.array(z.object({ architectureDoc: z.string().optional() })) })),
});

/** The documents that a module index names. Only Markdown counts, so that an index cannot have other files read. */
const moduleDocsOf = memoizeWeak((index: ParsedFile): string[] =>
  (moduleIndex.safeParse(parseJson(index.text ?? "")).data?.layers ?? [])
    .flatMap(({ modules }) => modules.flatMap(({ architectureDoc }) => architectureDoc ?? []))
    .filter((path) => isSafePath(path) && placeOf(path)?.kind === "doc"),
);

/** The documents that the fixed harness tells every role to read. */
export function expectedDocs({ fixed, byPath }: Harness): string[] {
  if (!fixed) return [];
  const index = byPath.get(MODULE_INDEX);
  const forVcm = fixed.installer === "vcm" ? GENERATED_DOCS : [];
  return [...new Set([...CORE_DOCS, ...forVcm, ...(index ? moduleDocsOf(index) : [])])];
}

export function categoryOf(path: string): Doc["category"] {
  const name = fileNameOf(path).toLowerCase();
  if (GENERATED_DOCS.includes(path)) return path === MODULE_INDEX ? "module-index" : "public-surface";
  if (path.startsWith(".ai/generated/")) return "generated";
  if (name === "known-issues.md") return "issues";
  if (name === "testing.md") return "testing";
  return /^(?:docs\/)?[^/]+$/.test(path) ? "architecture" : "module";
}

/** What a document is about: its module, the paths that it names, the tests, or else all the code. */
function subjectOf(harness: Harness, file: ParsedFile): { label: string; covers(path: string): boolean } {
  const category = categoryOf(file.loadedAs);
  const folder = `${dirname(file.loadedAs).replace(/\/?docs$/, "")}/`.replace(/^\.?\/$/, "");
  const isCode = (path: string) => path.startsWith(folder) && !path.endsWith(".md") && !path.startsWith(".");
  if (category === "testing") return { label: "the tests", covers: (path) => isCode(path) && IS_TEST.test(path) };
  if (folder && file.kind === "doc") return { label: folder, covers: isCode };
  const { paths, links } = referencesOf(file);
  const exists = (path: string) => ["file", "executable", "folder"].includes(harness.facts.paths?.get(path) ?? "");
  const named = new Set(
    [...paths, ...links].flatMap(({ targets }) => targets).filter((path) => exists(path) && isCode(path)),
  );
  if (named.size === 0) return { label: "the code", covers: (path) => !path.endsWith(".md") && !path.startsWith(".") };
  return {
    label: "the paths that it names",
    covers: (path) => isCode(path) && [path, ...foldersAbove(path)].some((place) => named.has(place)),
  };
}

function freshness(harness: Harness, file: ParsedFile): Omit<Doc, "category"> {
  const { git } = harness.facts;
  if (git?.uncommitted.has(file.path)) return { state: "ok", reason: "It has changes that are not committed yet." };
  if (!git?.tracked.has(file.path)) return { state: "unknown", reason: "Git has no history of it." };
  const { label, covers } = subjectOf(harness, file);
  const position = git.history.findIndex(({ paths }) => paths.includes(file.path));
  const since = git.history.slice(0, position < 0 ? undefined : position).filter(({ paths }) => paths.some(covers));
  const writtenAt = git.history.at(position)?.at;
  if (!since[0] || !writtenAt) return { state: "ok", reason: `No commit has changed ${label} since it was written.` };
  const days = Math.floor((Date.parse(since[0].at) - Date.parse(writtenAt)) / DAY_MS);
  const commits = `${position < 0 ? "At least " : ""}${countOf(since.length, "commit")}`;
  return {
    state: since.length >= STALE_AFTER_COMMITS || days >= STALE_AFTER_DAYS ? "stale" : "ok",
    reason: `${commits} changed ${label} since it was written${days > 0 ? `, the last ${countOf(days, "day")} later` : ""}.`,
  };
}

function examine(harness: Harness, file: ParsedFile): Omit<Doc, "category"> {
  const category = categoryOf(file.loadedAs);
  if (file.text === null) return { state: "unknown", reason: "It could not be read." };
  if (category === "issues") return { state: "ok", reason: "It may be empty, and describes no code." };
  if (file.kind === "doc" && !isFilled(file.text)) {
    return { state: "incomplete", reason: "It has fewer than 120 characters apart from headings." };
  }
  if (GENERATED_DOCS.includes(file.loadedAs) && generated.safeParse(parseJson(file.text)).data?.kind !== category) {
    return { state: "incomplete", reason: `It lacks "kind": "${category}" or "generatedBy".` };
  }
  return freshness(harness, file);
}

export const docsOf = memoizeWeak(
  (harness: Harness) =>
    new Map<ParsedFile, Doc>(
      harness.files
        .filter(({ kind }) => kind === "doc" || kind === "generated")
        .map((file) => [file, { category: categoryOf(file.loadedAs), ...examine(harness, file) }]),
    ),
);
