import { countOf } from "@/lib/platform/text/count";
import { fileRule, lineOfField } from "./rule";

const MAX_SKILL_DESCRIPTION_LENGTH = 1024;
const ADVICE = {
  skill: { lines: 500, remedy: "Move detail into files beside it, which load only when they are needed." },
  context: { lines: 200, remedy: "Move what few tasks need into skills, or into rules with `paths:`." },
};

export const sizeRule = fileRule("size", ["skill", "context"], function* (file) {
  const { lines, remedy } = ADVICE[file.kind as keyof typeof ADVICE];
  const { lineCount } = file.prose;
  if (lineCount > lines) {
    const message = `It has ${countOf(lineCount, "line")}. Past ${lines}, instructions are followed less well.`;
    yield { severity: "info", line: lines + 1, message, remedy };
  }
  const length = file.description?.length ?? 0;
  if (length > MAX_SKILL_DESCRIPTION_LENGTH) {
    const message = `The description has ${countOf(length, "character")}. A skill's may have 1,024.`;
    yield { severity: "warning", line: lineOfField(file, "description"), message, remedy: "Shorten it." };
  }
});
