import { countOf } from "@/lib/platform/text/count";
import { fileRule } from "./rule";

export const inlineShellRule = fileRule("inline-shell", ["skill", "command"], function* ({ kind, prose: { shell } }) {
  if (!shell[0]) return;
  yield {
    severity: "info",
    risk: "high",
    line: shell[0].line,
    quote: shell[0].text,
    message: `Using this ${kind} runs ${countOf(shell.length, "shell command")} before the model sees it.`,
    remedy: "Review it as you would a hook.",
  };
});
