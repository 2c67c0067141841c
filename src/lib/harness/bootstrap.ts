import { docsOf, expectedDocs } from "./docs";
import type { Harness } from "./harness";
import { INSTALLERS } from "./installers";
import { fileNameOf } from "./paths";
import { isFilled } from "./prose";
import type { Summary } from "./report";

type Bootstrap = Summary["bootstrap"];
type Check = Bootstrap["checks"][number];

const GENERATORS = [".ai/tools/generate-module-index", ".ai/tools/generate-public-surface"];

function fixedHarness({ fixed, byPath }: Harness): Check["state"] {
  if (!fixed) return "missing";
  const needed = [INSTALLERS[fixed.installer].bootstrapSkill, ...(fixed.installer === "vcm" ? GENERATORS : [])];
  const isWhole = fixed.manifest && byPath.get("CLAUDE.md")?.blocks[0] && needed.every((path) => byPath.has(path));
  return isWhole ? "ok" : "incomplete";
}

function projectContext({ byPath }: Harness): Check["state"] {
  const root = byPath.get("CLAUDE.md");
  if (!root) return "missing";
  if (root.text === null) return "unknown";
  const own = root.text.slice(0, root.blocks[0]?.start);
  return /^## Project Context\s*$/im.test(own) && isFilled(own) ? "ok" : "incomplete";
}

function documentCheck(harness: Harness, path: string): Check {
  const file = harness.byPath.get(path);
  const isIncomplete = file && docsOf(harness).get(file)?.state === "incomplete";
  const state = !file ? "missing" : file.text === null ? "unknown" : isIncomplete ? "incomplete" : "ok";
  return { label: fileNameOf(path), path, state };
}

/** How complete the bootstrap is, by VCM's checks. */
export function bootstrapOf(harness: Harness): Bootstrap {
  const manifest = INSTALLERS[harness.fixed?.installer ?? "countersign"].manifest;
  const fixed: Check = { label: "Fixed harness", path: manifest, state: fixedHarness(harness) };
  const own: Check[] = [
    { label: "Project context", path: "CLAUDE.md", state: projectContext(harness) },
    ...expectedDocs(harness).map((path) => documentCheck(harness, path)),
  ];
  const checks = [fixed, ...own];
  const recorded = harness.facts.vcm?.bootstrap;
  if (fixed.state !== "ok") return { status: "not_ready", checks };
  if (recorded === "running") return { status: "running", checks };
  if (recorded === "complete" || own.every(({ state }) => state === "ok")) return { status: "complete", checks };
  const isBegun = own.slice(1).some(({ state }) => state !== "missing") || own[0]?.state === "ok";
  return { status: isBegun ? "incomplete" : "not_started", checks };
}
