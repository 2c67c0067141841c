import { groupBy } from "@/lib/platform/group";
import { memoizeWeak } from "@/lib/platform/memoize";
import type { Finding } from "@/lib/platform/validation/finding";
import { validate } from "@/lib/platform/validation/pipeline";
import type { ParsedFile, SourceFile } from "../file";
import { type Harness, harnessOf, type PathState } from "../harness";
import { isPersonal, placeOf } from "../paths";
import { findingsWithout, type IsHidden } from "../personal";
import { pathsWantedBy } from "../references";
import { findingsOn, HARNESS_RULES } from "../rules";
import { usersOf } from "../usage";
import { sidesOf } from "./actions";
import type { FileChange, Impact, Side } from "./change-set";
import { sizeOf } from "./proposal";

const MAX_FINDINGS = 200;
const FOR_EVERYONE = ["context", "import", "rule", "settings", "mcp", "hook"];

export const sourceOf = ({ path, real, text, executable }: Side, aliases: string[] = []): SourceFile => ({
  path: real,
  aliases: [...new Set([path, ...aliases])].filter((alias) => alias !== real),
  size: sizeOf([text]),
  executable,
  text,
  digest: null,
  secrets: [],
  obstacle: null,
});

/** There is no checkout to look in, so only the existence of harness files is known. */
function withPaths(harness: Harness): Harness {
  const stateOf = (path: string): PathState => {
    const file = harness.byPath.get(path);
    return file ? (file.executable ? "executable" : "file") : "missing";
  };
  const wanted = harness.files
    .flatMap(pathsWantedBy)
    .filter((path) => placeOf(path) && /\.\w+$|^\.ai\/tools\//.test(path));
  return { ...harness, facts: { paths: new Map(wanted.map((path) => [path, stateOf(path)])) } };
}

/** The harness as it is before or after the changes. */
export function harnessWith(sources: SourceFile[], changes: FileChange[], side: "before" | "after"): Harness {
  const changed = new Set(changes.flatMap(sidesOf).map(({ real }) => real));
  const byPath = new Map(sources.map((file) => [file.path, file]));
  const own = changes.flatMap((change) => change[side] ?? []);
  const kept = sources.filter(({ path }) => !changed.has(path));
  return withPaths(harnessOf([...kept, ...own.map((each) => sourceOf(each, byPath.get(each.real)?.aliases))]));
}

export const findingsIn = memoizeWeak((harness: Harness) => [
  ...harness.files.flatMap((file) => findingsOn(harness, file)),
  ...validate(harness, HARNESS_RULES).findings,
]);

/** The findings that are not in `others`. The comparison ignores lines, renames and numbers in the message. */
function missingFrom(findings: Finding[], others: Finding[], renamed: Map<string | undefined, string>) {
  const keyOf = ({ rule, message, location: { path } }: Finding) =>
    [rule, renamed.get(path) ?? path, message.replace(/\d[\d,.]*/g, "")].join("\0");
  const known = groupBy(others, keyOf);
  return findings.filter((finding) => !known.get(keyOf(finding))?.pop());
}

function readersOf(harness: Harness, changes: FileChange[]): ParsedFile[] {
  const readers = new Set(changes.flatMap(sidesOf).flatMap(({ real }) => harness.byPath.get(real) ?? []));
  for (const file of readers) {
    const skill = file.kind === "support" && /^[^/]+\/skills\/[^/]+\//.exec(file.loadedAs)?.[0];
    const owner = skill ? harness.byPath.get(`${skill}SKILL.md`) : undefined;
    if (owner) readers.add(owner);
    for (const user of usersOf(harness).get(file) ?? []) readers.add(user);
  }
  return [...readers];
}

export function impactOf(
  before: Harness,
  after: Harness,
  changes: FileChange[],
  isHidden: IsHidden = isPersonal,
): Impact {
  const renamed = new Map(
    changes.flatMap(({ before: old, after: next }) => (old && next ? [[old.real, next.real] as const] : [])),
  );
  const readers = [before, after].flatMap((harness) => readersOf(harness, changes));
  const names = readers
    .filter(({ path, kind, isDocumentation }) => kind === "agent" && !isDocumentation && !isHidden(path))
    .map(({ name }) => name);
  const errorsFirst = (a: Finding, b: Finding) => Number(b.severity === "error") - Number(a.severity === "error");
  const listed = (findings: Finding[]) => findingsWithout(isHidden, findings).sort(errorsFirst).slice(0, MAX_FINDINGS);
  return {
    roles: { everyone: readers.some(({ kind }) => FOR_EVERYONE.includes(kind)), names: [...new Set(names)].sort() },
    gained: listed(missingFrom(findingsIn(after), findingsIn(before), renamed)),
    lost: listed(missingFrom(findingsIn(before), findingsIn(after), renamed)),
  };
}
