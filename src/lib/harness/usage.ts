import { listOfField } from "@/lib/agents/frontmatter";
import { groupBy } from "@/lib/platform/group";
import { memoizeWeak } from "@/lib/platform/memoize";
import { ROLE_FILE } from "./engineer/engineer";
import type { ParsedFile } from "./file";
import { filesAt, type Harness, importsOf } from "./harness";
import { INSTALLERS } from "./installers";

const USERS = ["context", "import", "rule", "agent", "skill", "command", "settings"];

/** The names and paths by which a file may call on a skill, a tool or a hook's script. */
const namesUsedBy = memoizeWeak((file: ParsedFile): string[] => {
  if (!USERS.includes(file.kind)) return [];
  const tools = file.text?.match(/\.ai\/tools\/[\w.-]*\w/g) ?? [];
  const scripts = file.config.hooks.flatMap((hook) => hook.scripts.map(({ path }) => path));
  // A name of one plain word, such as `test`, more often means something else.
  const skills = file.prose.spans.map(({ text }) => text).filter((text) => /^\/?\w+-[\w-]+$|^\/\w+$/.test(text));
  const declared = listOfField(file.frontmatter.fields.get("skills")) ?? [];
  return [...new Set([...tools, ...scripts, ...declared, ...skills.map((name) => name.replace("/", ""))])];
});

/** For each file, those that name, run or import it. */
export const usersOf = memoizeWeak((harness: Harness) => {
  const skills = groupBy(
    harness.files.filter(({ kind }) => kind === "skill"),
    ({ name }) => name,
  );
  const users = new Map<ParsedFile, Set<ParsedFile>>();
  const add = (used: ParsedFile, user: ParsedFile) => users.set(used, (users.get(used) ?? new Set()).add(user));
  for (const user of harness.files) {
    const named = namesUsedBy(user).flatMap(
      (name) => harness.byPath.get(name) ?? skills.get(name)?.find(({ plugin }) => plugin === user.plugin) ?? [],
    );
    for (const used of [...named, ...importsOf(harness, user)]) {
      if (used !== user) add(used, user);
    }
  }
  // The bootstrap is the Harness Engineer's, though its file need not name the skill.
  const [skill, engineer] = harness.fixed
    ? filesAt(harness, INSTALLERS[harness.fixed.installer].bootstrapSkill, ROLE_FILE)
    : [];
  if (skill && engineer) add(skill, engineer);
  return users;
});

const VCM_TOOLS = new Map([
  ["run-long-check", "Starts a long validation command as a supervised job."],
  ["watch-job", "Follows a supervised job until it ends."],
  ["vcm-bash-guard", "Stops Bash commands that would leave a process running in the background."],
  ["request-gate-review", "Asks for a gate review."],
  ["generate-module-index", "Writes the module index."],
  ["generate-public-surface", "Writes the index of each module's public interface."],
]);

/** What a script is for: its first comment, unless it is one of VCM's. */
export function purposeOf({ kind, name, text }: Pick<ParsedFile, "kind" | "name" | "text">): string | null {
  if (kind !== "tool" && kind !== "hook") return null;
  const comment = /^[ \t]*(?:#(?!!)|\/\/|\/?\*+|"""\s*)[ \t]*(?!shellcheck|eslint|Copyright|SPDX)(\p{L}\S* .*)/mu;
  return (
    VCM_TOOLS.get(name) ??
    comment
      .exec(text?.slice(0, 600) ?? "")?.[1]
      ?.replace(/"""|\*\//, "")
      .trim() ??
    null
  );
}
