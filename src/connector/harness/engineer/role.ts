import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "@/connector/platform/files";
import { findBlocks, withoutBlocks } from "@/lib/harness/blocks";
import { ROLE_FILE } from "@/lib/harness/engineer/engineer";
import { digestOfText } from "@/lib/platform/digest";
import { frontMatterOf, normalize } from "@/lib/platform/markdown/source";
import { builtInText } from "../fixed/built-in";
import { engineerPaths } from "./folders";

const SETTING = `You run inside Countersign's Harness Studio, where a team reads your replies as they come.
Each message begins with the name of the person who wrote it.
Your working folder is a copy of the harness, brought up to date for each turn. Secrets in it read [masked:…].
You can only read that copy and use the countersign tools. Begin with CLAUDE.md, which is not loaded for you.`;

function bodyOf(source: string) {
  const text = normalize(source);
  return text.slice(frontMatterOf(text).length).trim();
}

/** Writes the session's system prompt. Returns the digest of the project's own role file, if it has one. */
export function writeRole(stateFolder: string): string | null {
  const { copy, role } = engineerPaths(stateFolder);
  const own = readIfPresent(join(copy, ROLE_FILE));
  const body = bodyOf(own ?? "");
  // Drop managed blocks, which describe the installer's own tools.
  const notes = withoutBlocks(body, findBlocks(ROLE_FILE, body).blocks).trim();
  const parts = [bodyOf(builtInText(ROLE_FILE)), SETTING, notes && `This project adds:\n\n${notes}`];
  writeFileSync(role, parts.filter(Boolean).join("\n\n"));
  return own === null ? null : digestOfText(own);
}
