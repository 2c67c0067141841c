import type { ParsedFile } from "../file";
import { filesOfKind, type Harness } from "../harness";
import { harnessRule } from "./rule";

const skillFolderOf = ({ loadedAs }: ParsedFile) => loadedAs.split("/", 3).join("/");

export const emptySkillRule = harnessRule("empty-skill", (harness: Harness) => {
  const withSkill = new Set(filesOfKind(harness, "skill").map(skillFolderOf));
  return [...new Set(filesOfKind(harness, "support").map(skillFolderOf))]
    .filter((folder) => !withSkill.has(folder))
    .map((path) => ({
      severity: "warning",
      location: { path },
      message: "This folder has no SKILL.md, so it is not a skill.",
      remedy: "Add a SKILL.md, or move the folder elsewhere.",
    }));
});
