import { fileRule } from "./rule";

export const notExecutableRule = fileRule("not-executable", ["tool"], function* ({ path, name, text, executable }) {
  const isProgram = text !== null && (text.startsWith("#!") || !name.includes("."));
  if (!isProgram || executable) return;
  yield {
    severity: "warning",
    message: "This tool is not executable, so agents cannot run it.",
    remedy: `Run \`chmod +x ${path}\`, or on Windows \`git add --chmod=+x ${path}\`.`,
  };
});
