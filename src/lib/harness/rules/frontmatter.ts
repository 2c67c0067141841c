import type { FrontmatterFault } from "@/lib/agents/frontmatter";
import type { ParsedFile } from "../file";
import { type Fault, fileRule } from "./rule";

const IGNORED: Record<Exclude<FrontmatterFault, "loose" | "cut">, { cause: string; remedy: string }> = {
  unreadable: {
    cause: "The frontmatter is not valid YAML",
    remedy: "Put the value in quotes, or write `|` after the key and indent the lines below it.",
  },
  unclosed: { cause: "The frontmatter is never closed", remedy: "End it with a line that holds only `---`." },
  misplaced: {
    cause: "Frontmatter must start on line 1",
    remedy: "Move the text above the opening `---` below the closing one.",
  },
};

function* faultsOf({ kind, frontmatter: { fault, fields } }: ParsedFile): Iterable<Fault> {
  if (fault?.kind === "cut") {
    const message = "Claude Code ends the frontmatter at the `---` in this line, and loses the rest.";
    yield { severity: "warning", line: fault.line, message, remedy: "Write the value without three dashes in a row." };
    return;
  }
  if (fault && fault.kind !== "loose") {
    const { cause, remedy } = IGNORED[fault.kind];
    const effect = kind === "agent" ? "does not load this agent" : "ignores every field in it";
    const severity = kind === "agent" ? "error" : "warning";
    yield { severity, line: fault.line, message: `${cause}, so Claude Code ${effect}.`, remedy };
    return;
  }
  // `argument-hint: [a] [b]` is how Claude Code's own manual writes a hint.
  if (fault && fields.get("argument-hint")?.line !== fault.line) {
    const message = "The frontmatter is not valid YAML. Claude Code reads it all the same, but other tools may not.";
    const remedy = "Put the value in quotes, indent with spaces, and give each key once.";
    yield { severity: "warning", line: fault.line, message, remedy };
  }
  const { value, written, line } = fields.get("description") ?? {};
  if (typeof value === "string" && written?.startsWith(value) && /^\s+#/.test(written.slice(value.length))) {
    const message = 'The description is cut off at " #", which starts a comment in YAML.';
    yield { severity: "warning", line, message, remedy: "Put the description in quotes." };
  }
}

export const frontmatterRule = fileRule("frontmatter", ["agent", "skill", "command", "rule"], (file) =>
  file.isDocumentation ? [] : faultsOf(file),
);
