import { ruleInHarness } from "./rule";

export const hookScriptRule = ruleInHarness(
  "hook-script",
  ["settings", "agent", "skill", "command"],
  function* (file, { facts }) {
    for (const { event, line, scripts } of file.plugin ? [] : file.config.hooks) {
      for (const { path, isProgram } of scripts) {
        const state = facts.paths?.get(path);
        const runs = `The ${event} hook runs ${path}, which`;
        if (state === "missing") {
          yield {
            severity: "warning",
            line,
            message: `${runs} does not exist.`,
            remedy: "Add the script, or correct the path.",
          };
        } else if (state === "ignored") {
          yield {
            severity: "info",
            line,
            message: `${runs} git ignores and this checkout lacks.`,
            remedy: "Build it, or commit it.",
          };
        } else if (state === "file" && isProgram) {
          yield {
            severity: "warning",
            line,
            message: `${runs} is not executable.`,
            remedy: `Run \`chmod +x ${path}\`, or on Windows \`git add --chmod=+x ${path}\`.`,
          };
        }
      }
    }
  },
);
