import { Refusal } from "@/lib/platform/refusal";
import { compareVersions } from "@/lib/platform/versions";
import type { Edit } from "../change-sets/proposal";
import type { Harness } from "../harness";
import { INSTALLERS, type Installer } from "../installers";
import { managedFiles } from "../ownership";

/** An installer would cut a project's text out of a malformed file, and an older one would undo a newer's work. */
export function requireUpdatable(harness: Harness, installer: Installer, version: string) {
  const { label } = INSTALLERS[installer];
  const installed = harness.fixed?.manifest?.version;
  if (installed && compareVersions(installed, version) > 0)
    throw new Refusal(
      "conflict",
      `The repository has a newer harness than this machine's ${label}. Update ${label} there.`,
    );
  for (const [{ path }, { status, line, reason }] of managedFiles(harness)) {
    if (status === "malformed") throw new Refusal("conflict", `Fix ${path} first, at line ${line}. ${reason}`);
  }
}

/** The files in which the edits would replace something that no installer is known to have written. */
export function overwrittenBy(harness: Harness, edits: Edit[]): string[] {
  return edits.flatMap(({ path, content }) => {
    const file = harness.byPath.get(path);
    if (!file || file.kind === "manifest") return [];
    const status = managedFiles(harness).get(file)?.status;
    if (status) return status === "edited" || status === "unknown" ? path : [];
    const isWholeFile = file.kind === "skill" || file.kind === "tool";
    return isWholeFile && content ? path : [];
  });
}
