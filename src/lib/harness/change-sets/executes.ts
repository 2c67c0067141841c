import { stringify } from "safe-stable-stringify";
import { isIgnored, readFrontmatter } from "@/lib/agents/frontmatter";
import { type FileKind, placeOf, SHARED_FILES } from "../paths";
import { sidesOf } from "./actions";
import type { FileChange, Side } from "./change-set";

const BY_KIND: Partial<Record<FileKind, string>> = {
  settings: "These settings say which hooks run and what agents may do.",
  mcp: "This file says which MCP servers are started.",
  hook: "This script runs as a hook.",
  tool: "Agents run this tool.",
};
const GRANTING_FIELDS = `tools disallowedTools allowed-tools disallowed-tools permissionMode hooks mcpServers
  disable-model-invocation context agent shell isolation memory initialPrompt`.split(/\s+/);
const INLINE_SHELL = /(?:^|\s)!`|(?:```|~~~)[ \t]*!/;
const PROSE = /\.(?:md|txt)$/i;

const kindsOf = ({ path, real }: Side) => [path, real].flatMap((each) => placeOf(each)?.kind ?? []);

function frontmatterOf(side: Side | null) {
  const isListed = side && kindsOf(side).some((kind) => ["agent", "skill", "command"].includes(kind));
  const frontmatter = readFrontmatter(isListed ? side.text : "");
  return {
    grant: (key: string) => (isIgnored(frontmatter) ? undefined : stringify(frontmatter.fields.get(key)?.value)),
    /** Claude Code may be able to read frontmatter that this parser rejects. */
    unread: frontmatter.fault?.kind === "unreadable" && side?.text.split("---", 2)[1],
  };
}

/** Why the change alters what is executed or permitted, or null if it does not. The server and the connector both check. */
export function executionOf(change: FileChange): string | null {
  const { before, after } = change;
  const sides = sidesOf(change);
  const kinds = sides.flatMap(kindsOf);
  const byKind = kinds.map((kind) => BY_KIND[kind]).find(Boolean);
  if (byKind) return byKind;
  if (after && after.executable !== (before?.executable ?? false))
    return after.executable ? "The file becomes executable." : "The file is no longer executable.";
  const isData = ({ path }: Side) =>
    ["generated", "manifest"].includes(placeOf(path)?.kind ?? "") || SHARED_FILES.includes(path);
  if (sides.some((side) => !isData(side) && (!PROSE.test(side.real) || side.text.startsWith("#!"))))
    return "This is not prose, so an agent or a hook may run it.";
  const [old, proposed] = [frontmatterOf(before), frontmatterOf(after)];
  if (proposed.unread && proposed.unread !== old.unread)
    return "Its frontmatter cannot be read, so it may grant anything.";
  const fields = GRANTING_FIELDS.filter((key) => old.grant(key) !== proposed.grant(key));
  if (fields.length > 0) return `It changes what may run without asking, or at all (${fields.join(", ")}).`;
  const expandsShell = kinds.includes("skill") || kinds.includes("command");
  return expandsShell && sides.some(({ text }) => INLINE_SHELL.test(text))
    ? "This file runs shell commands when it is used."
    : null;
}

export const executesAnything = (changes: FileChange[]) => changes.some((change) => executionOf(change) !== null);
