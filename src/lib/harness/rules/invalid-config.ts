import { readSettings } from "@/lib/agents/settings/claude-settings";
import { readManifest } from "../manifest";
import { fileRule } from "./rule";

export const invalidConfigRule = fileRule("invalid-config", ["settings", "mcp", "manifest"], function* (file) {
  const { kind, text, loadedAs, config } = file;
  const remedy =
    kind === "manifest"
      ? "Restore it from git. The installer stops at it."
      : "Fix it. Until then nothing in it applies.";
  if (text === null) return;
  if (config.syntaxError) {
    yield { severity: "error", ...config.syntaxError, remedy };
  } else if (kind === "manifest" && !readManifest(text)) {
    yield { severity: "error", message: "The manifest lacks `harnessVersion` or `entries`.", remedy };
  } else if (loadedAs.startsWith(".claude/")) {
    const { fault } = readSettings(text);
    const message = `Claude Code skips a whole settings file for one wrong value. Here: ${fault}.`;
    if (fault) yield { severity: "warning", message, remedy: "Correct the value, or remove it." };
  }
});
