import { groupBy } from "@/lib/platform/group";
import { memoizeWeak } from "@/lib/platform/memoize";
import { isLoadableAgent, type ParsedFile } from "../file";
import type { Harness } from "../harness";
import { lineOfField, quoted, ruleInHarness } from "./rule";

/** Skills and commands share the names after a slash. Each client and each plugin has its own. */
const keyOf = memoizeWeak((file: ParsedFile) => {
  const isNamed = file.kind === "agent" ? isLoadableAgent(file) : file.kind === "skill" || file.kind === "command";
  const space = file.plugin ?? file.loadedAs.slice(0, file.loadedAs.indexOf("/"));
  return isNamed ? `${space}/${file.kind === "agent"}/${file.name}` : null;
});
const filesByName = memoizeWeak(({ files }: Harness) => groupBy(files, keyOf));

export const duplicateNameRule = ruleInHarness(
  "duplicate-name",
  ["agent", "skill", "command"],
  function* (file, harness) {
    const namesakes = keyOf(file) ? filesByName(harness).get(keyOf(file)) : [];
    const others = (namesakes ?? []).slice(0, 6).filter((other) => other !== file);
    if (!others[0]) return;
    yield {
      severity: "warning",
      line: lineOfField(file, "name"),
      message: `Another ${others[0].kind} is also called ${quoted(file.name)}, and only one of them is used.`,
      related: others.map((other) => ({ path: other.path, line: lineOfField(other, "name") ?? 1 })),
      remedy: "Rename one, or delete it.",
    };
  },
);
