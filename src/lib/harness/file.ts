import { type Frontmatter, isIgnored, readFrontmatter, textOfField } from "@/lib/agents/frontmatter";
import { memoizeWeak } from "@/lib/platform/memoize";
import { type Blocks, findBlocks, isMarkdown } from "./blocks";
import { type Config, configOf, readConfig } from "./config";
import type { Secret } from "./masking";
import { fileNameOf, isHarnessFolder, type Place, placeOf } from "./paths";
import { type Prose, readProse } from "./prose";
import type { Obstacle } from "./report";

/** A file as a scan found it. */
export interface SourceFile {
  /** Where the bytes are, with links resolved. */
  path: string;
  /** The other paths that lead to it, through links. */
  aliases: string[];
  size: number;
  executable: boolean;
  /** With its secrets masked. Null if an obstacle kept it from being read. */
  text: string | null;
  /** SHA-256 of `text`. */
  digest: string | null;
  secrets: Secret[];
  obstacle: Obstacle | null;
}

export interface ParsedFile extends SourceFile, Place, Blocks {
  /** The path by which an agent finds it: of all its paths, Claude Code's if it has one. */
  loadedAs: string;
  /** Every path of it that is a harness path. */
  paths: string[];
  /** A README among agents or commands. */
  isDocumentation: boolean;
  frontmatter: Frontmatter;
  description: string | null;
  prose: Prose;
  config: Config;
}

export const isClaudes = (path: string) => path.startsWith(".claude/") || fileNameOf(path).startsWith("CLAUDE.");
const HAS_RULES = ["context", "import", "rule", "agent"];
const HAS_FRONTMATTER = ["agent", "skill", "command", "rule"];
const IS_CONFIG = ["settings", "mcp", "manifest"];
const NO_CONFIG = configOf({}, () => 1);

function parse(source: SourceFile): ParsedFile {
  const paths = [source.path, ...source.aliases].filter(placeOf);
  const loadedAs = paths.find(isClaudes) ?? paths[0] ?? source.path;
  // A scan goes outside the harness's paths only to follow an import, or to report a linked folder.
  const outside = source.obstacle?.kind === "link" || isHarnessFolder(loadedAs) ? "other" : "import";
  const place: Place = placeOf(loadedAs) ?? { kind: outside, name: fileNameOf(loadedAs), plugin: null };
  const text = source.text ?? "";
  const frontmatter = readFrontmatter(HAS_FRONTMATTER.includes(place.kind) ? text : "");
  const field = (key: string) => textOfField(frontmatter.fields.get(key));
  const hooks = isIgnored(frontmatter) ? undefined : frontmatter.fields.get("hooks");
  const inFrontmatter = hooks ? configOf({ hooks: hooks.value }, () => hooks.line) : NO_CONFIG;
  const isListed = place.kind === "agent" || place.kind === "command";
  return {
    ...source,
    ...place,
    ...findBlocks(loadedAs, isMarkdown(loadedAs) || place.kind === "other" || place.kind === "tool" ? text : ""),
    name: (place.kind === "agent" && field("name")) || place.name,
    loadedAs,
    paths,
    isDocumentation: isListed && /\/(?:README|readme|CLAUDE|AGENTS)\.md$/.test(loadedAs) && !field("name"),
    frontmatter,
    description: field("description"),
    prose: readProse(isMarkdown(loadedAs) ? text : "", frontmatter.length, HAS_RULES.includes(place.kind)),
    config: IS_CONFIG.includes(place.kind) ? readConfig(loadedAs, text) : inFrontmatter,
  };
}

/** A rescan reuses the files that did not change. */
export const parseFile = memoizeWeak(parse);

export const fieldOf = ({ frontmatter }: ParsedFile, key: string) => textOfField(frontmatter.fields.get(key));

/** Whether Claude Code offers this agent at all. */
export const isLoadableAgent = (file: ParsedFile) => !isIgnored(file.frontmatter) && missingFields(file).length === 0;

/** A number or a list does not count as a name or a description. */
export const missingFields = (file: ParsedFile) =>
  ["name", "description"].filter(
    (key) => typeof file.frontmatter.fields.get(key)?.value !== "string" || !fieldOf(file, key),
  );
