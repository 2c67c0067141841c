import { fieldOf } from "../file";
import { fileRule, lineOfField, quoted } from "./rule";

export const nameRule = fileRule("name", ["agent", "skill"], function* (file) {
  const name = fieldOf(file, "name");
  const line = lineOfField(file, "name");
  if (!name) return;
  if (file.kind === "skill" && name !== file.name) {
    const message = `The skill calls itself ${quoted(name)}, but Claude Code lists it as ${quoted(file.name)}, after its folder.`;
    yield { severity: "warning", line, message, remedy: "Give the folder and `name:` the same name." };
  } else if (!/^[a-z\d]+(?:-[a-z\d]+)*$/.test(name)) {
    const message = `The name ${quoted(name)} is not in lower case with hyphens, which other tools require.`;
    yield { severity: "warning", line, message, remedy: "Use only a-z, digits and single hyphens." };
  }
});
