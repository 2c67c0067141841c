import { memoizeWeak } from "@/lib/platform/memoize";
import { byteLength } from "@/lib/platform/text/byte-length";
import { fieldOf, isLoadableAgent, type ParsedFile } from "./file";
import { filesAt, filesOfKind, type Harness, withImports } from "./harness";
import type { HarnessFile } from "./report";

/** The files whose whole text each client puts into every session. */
export const alwaysLoaded = memoizeWeak((harness: Harness) => {
  const rules = filesOfKind(harness, "rule").filter((rule) => !fieldOf(rule, "paths"));
  const roots = [...filesAt(harness, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"), ...rules];
  return {
    claude: new Set(withImports(harness, roots).keys()),
    codex: new Set(filesAt(harness, "AGENTS.override.md", "AGENTS.md").slice(0, 1)),
  };
});

/** Agents, skills and commands are listed to the model by name and description. The rest loads when one is used. */
const listingSize = memoizeWeak((file: ParsedFile) => {
  const isListed =
    file.kind === "agent"
      ? isLoadableAgent(file)
      : (file.kind === "skill" || file.kind === "command") && fieldOf(file, "disable-model-invocation") !== "true";
  const description = file.description ?? file.prose.headings[0]?.text ?? "";
  return isListed && !file.plugin ? byteLength(`${file.name}: ${description}`) : 0;
});

export function weightOf(harness: Harness, file: ParsedFile): HarnessFile["weight"] {
  const { claude, codex } = alwaysLoaded(harness);
  const listedIn = (folders: RegExp) => (file.paths.some((path) => folders.test(path)) ? listingSize(file) : 0);
  return {
    claude: claude.has(file) ? file.size : listedIn(/^\.claude\//),
    codex: codex.has(file) ? file.size : listedIn(/^\.(?:agents|codex)\/skills\//),
  };
}
