// What the lists and a file's own page say about each kind of file.

import type { HarnessFile } from "@/lib/harness/report";
import { tokensIn } from "@/lib/harness/tokens";
import { countOf } from "@/lib/platform/text/count";
import type { Fact } from "./rows";

type Agent = NonNullable<HarnessFile["agent"]>;

export const ROLE_TYPES = {
  core: { label: "Core role", scope: "One for each task", description: "These take part in every task's flow." },
  optional: {
    label: "Optional flow role",
    scope: "One for each task",
    description: "It takes part in a task only when the gate reviewer is enabled.",
  },
  tool: {
    label: "Tool role",
    scope: "One for the project",
    description: "These serve the whole project, and take no part in a task's flow.",
  },
};

export const describeTokens = (bytes: number) => countOf(tokensIn(bytes), "token");

const [INHERITED, EVERY_TOOL] = ["inherited", "all"];

/** Whether the fact only says that the file keeps the default. */
export const isDefault = ([, value]: Fact) => value === INHERITED || value === EVERY_TOOL;

const settingOf = (setting: Agent["model"]) =>
  setting ? `${setting.value}${setting.source === "vcm" ? " (VCM)" : ""}` : INHERITED;

const usersOf = ({ usedBy }: HarnessFile, ...kinds: HarnessFile["kind"][]) =>
  usedBy
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ name }) => name)
    .join(", ");

function editablePart({ managed }: HarnessFile) {
  if (managed?.ownership === "whole-file") return "Nothing: an update overwrites it";
  if (managed?.ownership === "json-merge") return "All but the installer's hooks";
  return managed && "Everything outside the managed block";
}

function agentFacts({ role, tools, model, effort, permissionMode }: Agent): Fact[] {
  return [
    ["Session", role && ROLE_TYPES[role].scope],
    ["Model", settingOf(model)],
    ["Effort", settingOf(effort)],
    ["Permissions", settingOf(permissionMode)],
    ["Tools", tools ? tools.join(", ") || "none" : EVERY_TOOL],
    ["After a change", role && "Restart its session"],
  ];
}

export function factsOf(file: HarnessFile): Fact[] {
  const { kind, status, agent, executable, plugin } = file;
  if (status === "missing" && !file.digest) return [];
  const throughContext = usersOf(file, "context");
  const byKind: Partial<Record<HarnessFile["kind"], Fact[]>> = {
    agent: agent && agentFacts(agent),
    skill: [
      [
        "Roles",
        [usersOf(file, "agent"), throughContext && `all, through ${throughContext}`].filter(Boolean).join("; "),
      ],
    ],
    tool: [
      ["Executable", executable ? "yes" : "no"],
      ["Skills", usersOf(file, "skill")],
      ["Hook in", usersOf(file, "settings")],
    ],
    hook: [
      ["Executable", executable ? "yes" : "no"],
      ["Run by", usersOf(file, "settings", "agent", "skill")],
    ],
    import: [["Imported by", file.usedBy.map(({ path }) => path).join(", ")]],
  };
  return [["Plugin", plugin !== "." && plugin], ...(byKind[kind] ?? []), ["Editable", editablePart(file)]];
}
