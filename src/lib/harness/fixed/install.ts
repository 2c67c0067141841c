// The installer of Countersign's built-in harness.

import { digestOfText } from "@/lib/platform/digest";
import { normalize } from "@/lib/platform/markdown/source";
import { findBlocks } from "../blocks";
import type { Edit } from "../change-sets/proposal";
import type { Harness } from "../harness";
import { INSTALLERS } from "../installers";
import { managedPartOf } from "../managed";

export interface BuiltInFile {
  path: string;
  part: "core" | "roles";
  ownership: "managed-block" | "whole-file";
  /** The digest of the part that Countersign manages. */
  digest: string;
  /** The whole file, for a project that has none. */
  text: string;
}

export interface BuiltIn {
  version: string;
  files: BuiltInFile[];
}

export const managedDigestOf = ({ ownership, path, text }: BuiltInFile) =>
  digestOfText(managedPartOf("countersign", ownership, path, text) ?? "");

/** The text before Countersign's block, the block, and the text after it. */
function split(path: string, text: string): [string, string, string] {
  const block = findBlocks(path, text).blocks.find(({ installer }) => installer === "countersign");
  return block
    ? [text.slice(0, block.start), text.slice(block.start, block.end), text.slice(block.end)]
    : [text, "", ""];
}

function withBlock(own: string, { path, text }: BuiltInFile): string {
  const [[before, old, after], [, block]] = [split(path, own), split(path, text)];
  if (old) return before + block + after;
  return `${own}${own.endsWith("\n") ? "" : "\n"}\n${block}\n`;
}

/** Removes Countersign's block. Returns null if the file has none of the project's own text. */
function withoutBlock(path: string, own: string, template = ""): string | null {
  const [before, , after] = split(path, own);
  const rest = after.trim() ? before + after : before.replace(/\n\n$/, "\n");
  return ["", split(path, template)[0].trim()].includes(rest.trim()) ? null : rest;
}

export const hasRoles = ({ fixed }: Harness, { files }: BuiltIn) =>
  files.some(({ part, path }) => part === "roles" && fixed?.manifest?.entries.has(path));

/** Returns edits only for files that differ. Removes what an earlier installation had and this one lacks. */
export function installBuiltIn({ byPath, fixed }: Harness, { version, files }: BuiltIn, withRoles: boolean): Edit[] {
  const textAt = (path: string) => normalize(byPath.get(path)?.text ?? "");
  const wanted = files.filter(({ part }) => part === "core" || withRoles);
  const written = wanted.map((file) => {
    const own = file.ownership === "managed-block" ? textAt(file.path) : "";
    return { path: file.path, content: own.trim() ? withBlock(own, file) : file.text };
  });
  const removed = [...(fixed?.manifest?.entries.values() ?? [])]
    .filter(({ path }) => byPath.has(path) && !wanted.some((file) => file.path === path))
    .map(({ path, ownership }) => {
      const template = files.find((file) => file.path === path)?.text;
      return { path, content: ownership === "whole-file" ? null : withoutBlock(path, textAt(path), template) };
    });
  const entries = wanted.map(({ path, ownership, digest }) => ({ path, ownership, digest }));
  const manifest = `${JSON.stringify({ harnessVersion: version, entries }, null, 2)}\n`;
  return [...written, ...removed, { path: INSTALLERS.countersign.manifest, content: manifest }].filter(
    ({ path, content }) => content !== textAt(path),
  );
}
