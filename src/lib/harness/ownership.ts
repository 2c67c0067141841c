import { digestOfText } from "@/lib/platform/digest";
import { memoizeWeak } from "@/lib/platform/memoize";
import type { ParsedFile } from "./file";
import type { Harness } from "./harness";
import { INSTALLERS, type Installer, type Ownership } from "./installers";
import { type Installation, type ManagedStatus, managedPartOf, managedStatusOf } from "./managed";

interface Managed {
  installer: Installer;
  ownership: Ownership;
  status: ManagedStatus;
  reason: string;
  line: number;
}

/** Finds the installer that owns a file: from the manifest, or else from known skills and block markers. */
function claimOn({ fixed, facts }: Harness, file: ParsedFile) {
  for (const path of file.paths) {
    const entry = fixed?.manifest?.entries.get(path);
    if (fixed && entry) return entry.ownership === "derived-artifact" ? null : { ...entry, installer: fixed.installer };
  }
  const { loadedAs: path, blocks } = file;
  const digest = undefined;
  if (blocks[0]) return { path, digest, installer: blocks[0].installer, ownership: "managed-block" as const };
  const isInstalled = facts.reference?.texts.has(path) || path.startsWith(`.claude/skills/${fixed?.installer}-`);
  const isWhole = fixed && !fixed.manifest && isInstalled && (file.kind === "skill" || file.kind === "tool");
  return isWhole ? { path, digest, installer: fixed.installer, ownership: "whole-file" as const } : null;
}

function examine(harness: Harness, file: ParsedFile): Managed | null {
  const claim = claimOn(harness, file);
  if (!claim) return null;
  const { installer, ownership, path, digest } = claim;
  const line = file.blocks.find((block) => block.installer === installer)?.firstLine ?? 1;
  const managed = { installer, ownership, line };
  if (file.text === null) return { ...managed, status: "unknown", reason: "The file could not be read." };
  const fault = (ownership === "managed-block" && file.faults[0]) || file.config.syntaxError;
  if (fault) return { ...managed, line: fault.line, status: "malformed", reason: fault.message };
  const part = managedPartOf(installer, ownership, path, file.text);
  if (part === null) {
    const what = ownership === "json-merge" ? "hooks" : "block";
    return {
      ...managed,
      status: "missing",
      reason: `The manifest expects ${INSTALLERS[installer].label}'s ${what} here.`,
    };
  }

  const isOwn = harness.fixed?.installer === installer;
  const { reference, baseline } = isOwn ? harness.facts : {};
  const version = (isOwn && harness.fixed?.manifest?.version) || null;
  const isSameAs = ({ texts }: Installation) =>
    managedPartOf(installer, ownership, path, texts.get(path) ?? "") === part;
  // After an uncommitted update, the last commit's files are no longer a valid baseline.
  const recorded = baseline?.version === version && baseline.texts.has(path) ? baseline : null;
  // A commit that may hold hand edits can prove that the text was edited later, but not that it is unedited.
  const committed = recorded?.mayHoldEdits && isSameAs(recorded) ? null : recorded;
  const evidence = {
    installer,
    version,
    reference: reference ? { version: reference.version, isSame: isSameAs(reference) } : null,
    baseline: digest
      ? { source: "the manifest's digest", isSame: digestOfText(part) === digest }
      : committed && { source: `commit ${committed.commit.slice(0, 7)}`, isSame: isSameAs(committed) },
  };
  return { ...managed, ...managedStatusOf(evidence) };
}

/** For each file that an installer owns all or part of: the ownership and its status. */
export const managedFiles = memoizeWeak((harness: Harness) => {
  const found = harness.files.map((file) => [file, examine(harness, file)] as const);
  return new Map(found.filter(([, managed]) => managed) as [ParsedFile, Managed][]);
});

/** The manifest's files that are gone. Derived files come only with the bootstrap, so they count as docs. */
export const missingEntries = ({ fixed, byPath }: Harness) =>
  [...(fixed?.manifest?.entries.values() ?? [])].filter(
    ({ path, ownership }) => ownership !== "derived-artifact" && !byPath.has(path),
  );
