import { fileNameOf } from "../paths";
import { fileRule } from "./rule";

export const skillLayoutRule = fileRule("skill-layout", ["skill"], function* ({ loadedAs, plugin }) {
  if (fileNameOf(loadedAs) !== "SKILL.md") {
    const message = "Where file names are case-sensitive, a skill is found only as SKILL.md.";
    yield { severity: "warning", message, remedy: "Rename the file with `git mv`." };
  }
  if (!plugin && /^\.claude\/skills\/[^/]+\/[^/]+\/./.test(loadedAs)) {
    const message = "This skill is nested deeper than .claude/skills/NAME/, so it may not load.";
    yield { severity: "info", message, remedy: "Move its folder up, if it is meant to be used." };
  }
});
