import { isIgnored } from "@/lib/agents/frontmatter";
import { missingFields } from "../file";
import { fileRule } from "./rule";

export const requiredFieldsRule = fileRule("required-fields", ["agent", "skill", "command"], function* (file) {
  if (file.isDocumentation) {
    const effect = file.kind === "agent" ? "Claude Code skips it" : "Claude Code offers it as a command";
    yield {
      severity: "info",
      message: `This is probably documentation. ${effect}.`,
      remedy: "Move it out of this folder.",
    };
    return;
  }
  if (file.text === null || isIgnored(file.frontmatter)) return;
  const lacking = missingFields(file);
  if (file.kind === "agent" && lacking.length > 0) {
    yield {
      severity: "error",
      message: `Claude Code does not load an agent that has no ${lacking.join(" and no ")}.`,
      remedy: `Add ${lacking.map((key) => `\`${key}:\``).join(" and ")} between two \`---\` lines at the top, with plain text as the value.`,
    };
  }
  if (file.kind === "skill" && !file.description) {
    yield {
      severity: "warning",
      message: "The skill has no description, so the model chooses it by its first line alone.",
      remedy: "Add `description:` to the frontmatter, and say when the skill applies.",
    };
  }
});
