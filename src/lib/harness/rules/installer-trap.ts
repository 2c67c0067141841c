// Files that are valid, but that VCM's installer would damage.
import { ruleInHarness } from "./rule";

const TAKEN_FOR_VCMS = /VCM(?!_)|hook-event|\/api\/hooks\/claude-code/;

export const installerTrapRule = ruleInHarness("installer-trap", ["other", "settings"], function* (file, { fixed }) {
  if (fixed?.installer !== "vcm") return;
  if (file.path === ".gitignore" && file.blocks[0] && file.text?.includes("\r\n")) {
    const message = "VCM's installer misses its block in a .gitignore with CRLF line endings, and adds a second.";
    yield {
      severity: "warning",
      line: file.blocks[0].firstLine,
      message,
      remedy: "Save the file with LF before an update.",
    };
  }
  for (const { action, line } of file.loadedAs === ".claude/settings.json" ? file.config.hooks : []) {
    const [word] = (!action.includes("VCM_") && TAKEN_FOR_VCMS.exec(action)) || [];
    const message = `VCM's installer deletes this hook's group, because the command contains "${word}".`;
    if (word)
      yield {
        severity: "warning",
        line,
        message,
        remedy: "Rename the script, or move the hook to settings.local.json.",
      };
  }
});
