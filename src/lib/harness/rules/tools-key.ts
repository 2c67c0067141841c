import { fileRule, lineOfField } from "./rule";

export const toolsKeyRule = fileRule("tools-key", ["agent", "skill"], function* (file) {
  const [right, wrong] = file.kind === "agent" ? ["tools", "allowed-tools"] : ["allowed-tools", "tools"];
  const line = lineOfField(file, wrong);
  if (!line || lineOfField(file, right)) return;
  const effect = file.kind === "agent" ? "looks restricted and has every tool" : "approves no tool in advance";
  const message = `\`${wrong}\` means nothing here, so this ${file.kind} ${effect}.`;
  yield { severity: "warning", line, message, remedy: `Call the key \`${right}\`.` };
});
