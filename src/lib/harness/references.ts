import { groupBy } from "@/lib/platform/group";
import { memoizeWeak } from "@/lib/platform/memoize";
import type { ParsedFile } from "./file";
import { resolveFrom } from "./paths";
import type { Mention } from "./prose";

interface Reference extends Mention {
  /** The places in the repository that it may mean. It holds if one of them exists. */
  targets: string[];
}

const LOADS_IMPORTS = ["context", "import", "rule"];
const IS_INSTRUCTION = [...LOADS_IMPORTS, "agent", "skill", "command"];
const PLAIN_PATH = /^[\p{L}\p{N}_. /-]+$/u;
const EXAMPLE = /\.\.\.|YYYY|XXX|NNN|(?:^|[/_-])(?:path\/to|your|my|foo|bar|example|name|new|some)(?:[/_.-]|$)/i;
const FILE_OR_FOLDER = /\/(?:[^/]*\.\w{1,5})?$|^\.ai\/tools\//;
const HARNESS_FILE = /^\.claude\/(?:agents|skills|commands|rules|hooks)\/.*\.\w{1,5}$|^\.ai\/tools\/./;

const isPath = (text: string) => PLAIN_PATH.test(text) && !EXAMPLE.test(text);

function decoded(target: string) {
  try {
    return decodeURI(target);
  } catch {
    return target;
  }
}

function resolved(mentions: Mention[], bases: string[]): Reference[] {
  return mentions.flatMap((mention) => {
    const targets = bases.map((base) => resolveFrom(base, mention.text));
    return targets[0] ? { ...mention, targets: [...new Set(targets.filter((target) => target !== null))] } : [];
  });
}

/** What a file points at in the repository. */
export const referencesOf = memoizeWeak((file: ParsedFile) => {
  const { kind, path, loadedAs, prose, plugin } = file;
  const isRead = (IS_INSTRUCTION.includes(kind) || kind === "doc") && !plugin && !file.isDocumentation;
  const isContext = LOADS_IMPORTS.includes(kind);
  // Only Claude Code follows imports.
  const imports = isContext && !/AGENTS[\w.]*\.md$/.test(loadedAs) ? prose.imports : [];
  const links = prose.links
    .map(({ text, line }) => ({ text: decoded(text.replace(/[#?].*/, "")), line }))
    .filter(({ text }) => isPath(text) && /\.\w{1,5}$|\/$/.test(text));
  // An agent's or a skill's text is full of paths from other projects, so only those into the harness are looked at.
  const spans = prose.spans.filter(
    ({ text }) => (isContext || kind === "doc" ? FILE_OR_FOLDER : HARNESS_FILE).test(text) && isPath(text),
  );
  return {
    imports: resolved(
      [...groupBy(imports, ({ text }) => text).values()].flatMap(([first]) => first ?? []),
      [path, loadedAs],
    ),
    links: resolved(isRead ? links : [], [path, loadedAs, ""]),
    paths: resolved(isRead ? spans : [], ["", path]),
  };
});

/** Every path whose existence the rules will ask about. */
export const pathsWantedBy = memoizeWeak((file: ParsedFile): string[] => [
  ...Object.values(referencesOf(file)).flatMap((references) => references.flatMap(({ targets }) => targets)),
  ...referencesOf(file).paths.map(({ targets: [target = ""] }) => target.replace(/\/.*/, "")),
  ...file.config.hooks.flatMap(({ scripts }) => scripts.map(({ path }) => path)),
]);

/** Claude Code follows imports this many hops. */
export const MAX_IMPORT_DEPTH = 5;
