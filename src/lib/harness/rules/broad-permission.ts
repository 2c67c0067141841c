import { fieldOf } from "../file";
import { fileRule, lineOfField } from "./rule";

const highRisk = { severity: "warning", risk: "high" } as const;

export const broadPermissionRule = fileRule("broad-permission", ["settings", "agent"], function* (file) {
  const { allowed, defaultMode } = file.config;
  for (const { rule, line } of allowed.filter(({ rule }) => /^Bash(?:\((?:\*|\*?:\*)?\))?$/.test(rule))) {
    const remedy = "Allow single commands, as in `Bash(npm test:*)`.";
    yield { ...highRisk, line, message: `\`${rule}\` lets agents run any command without asking.`, remedy };
  }
  if ((defaultMode?.mode ?? fieldOf(file, "permissionMode")) === "bypassPermissions") {
    const line = defaultMode?.line ?? lineOfField(file, "permissionMode");
    const remedy = "Use `acceptEdits`, and allow the commands that are needed.";
    yield { ...highRisk, line, message: "`bypassPermissions` switches every permission prompt off.", remedy };
  }
});
