import { fieldOf } from "../file";
import { fileRule, lineOfField, quoted } from "./rule";

const KNOWN = {
  // A model is free text. This accepts aliases, and ids of any provider's form.
  model: {
    pattern: /^(?:(?:sonnet|opus|haiku|fable|opusplan|best|inherit|default)(?:\[\w+\])?|\S*claude[-.]\S+|arn:\S+)$/,
    remedy: "Use an alias such as sonnet or opus, a full model id, or inherit.",
  },
  effort: { pattern: /^(?:low|medium|high|xhigh|max|\d+)$/, remedy: "Use low, medium, high, xhigh or max." },
  permissionMode: {
    pattern: /^(?:default|manual|acceptEdits|plan|auto|dontAsk|bypassPermissions)$/,
    remedy: "Use default, acceptEdits, plan, auto, dontAsk or bypassPermissions.",
  },
};

export const unknownValueRule = fileRule("unknown-value", ["agent", "skill", "command"], function* (file) {
  for (const [key, { pattern, remedy }] of Object.entries(KNOWN)) {
    const value = fieldOf(file, key);
    if (!value || pattern.test(value.slice(0, 200))) continue;
    const message = `${quoted(value)} is not a known value of \`${key}\`.`;
    yield { severity: "warning", line: lineOfField(file, key), message, remedy };
  }
});
