import { listOfField } from "@/lib/agents/frontmatter";
import { clip } from "@/lib/platform/text/clip";
import { CHAIN_ROLES, TOOL_ROLES } from "@/lib/platform/workflow/role-chain";
import { fieldOf, isLoadableAgent, type ParsedFile } from "./file";
import type { Harness } from "./harness";
import type { HarnessFile } from "./report";

type Agent = NonNullable<HarnessFile["agent"]>;

/** Only a fixed harness gives these names their part in the task flow. */
function roleOf({ fixed }: Harness, { loadedAs }: ParsedFile): Agent["role"] {
  const isOneOf = (roles: readonly string[]) => roles.some((role) => loadedAs === `.claude/agents/${role}.md`);
  if (!fixed) return null;
  if (isOneOf(["gate-reviewer"])) return "optional";
  return isOneOf(CHAIN_ROLES) ? "core" : isOneOf(TOOL_ROLES) ? "tool" : null;
}

export function agentOf(harness: Harness, file: ParsedFile): Agent {
  const role = roleOf(harness, file);
  const launch = role ? harness.facts.vcm?.launch[file.name] : undefined;
  // VCM passes its own settings as options, which win over the file's.
  function setting(key: "model" | "effort" | "permissionMode"): Agent["model"] {
    const [passed, written] = [launch?.[key], fieldOf(file, key)];
    if (passed && (passed !== "default" || !written)) return { value: passed, source: "vcm" };
    return written ? { value: clip(written, 100), source: "file" } : null;
  }
  return {
    loads: isLoadableAgent(file),
    role,
    tools: listOfField(file.frontmatter.fields.get("tools"))?.slice(0, 100) ?? null,
    model: setting("model"),
    effort: setting("effort"),
    permissionMode: setting("permissionMode"),
  };
}
