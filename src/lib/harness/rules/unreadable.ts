import { FILE_KINDS } from "../paths";
import type { Obstacle } from "../report";
import { fileRule } from "./rule";

const REMEDIES: Partial<Record<Obstacle["kind"], string>> = {
  link: "Point the link at a harness file in the repository, or replace it with the file.",
  unreadable: "Check its name, its type and its permissions.",
  "too-large": "Split it up.",
  "not-utf8": "Save it as UTF-8.",
  binary: "Save it as UTF-8.",
};
/** These are often pictures, data or programs. */
const ANY_CONTENT = ["support", "other", "tool", "hook", "generated"];

export const unreadableRule = fileRule("unreadable", FILE_KINDS, function* ({ kind, obstacle }) {
  const remedy = obstacle && REMEDIES[obstacle.kind];
  if (!remedy || (ANY_CONTENT.includes(kind) && obstacle.kind !== "link" && obstacle.kind !== "unreadable")) return;
  yield { severity: "warning", message: obstacle.message, remedy };
});
