import { sidesOf } from "@/lib/harness/change-sets/actions";
import type { FileChange } from "@/lib/harness/change-sets/change-set";
import { requireSecretsKept } from "@/lib/harness/change-sets/edits";
import { harnessWith } from "@/lib/harness/change-sets/impact";
import { managedEditsOf, refuseManagedEdit, voucherOf } from "@/lib/harness/change-sets/managed";
import { requirePaths } from "@/lib/harness/change-sets/paths";
import { INSTALLERS } from "@/lib/harness/installers";
import { resolveLinks } from "../locate";
import { Reader } from "../read";
import { areInstallerChanges } from "./installer-changes";

const INSTALLER_MARKERS = Object.values(INSTALLERS).flatMap(({ manifest, bootstrapSkill }) => [
  manifest,
  bootstrapSkill,
]);

/** Applies the server's rules to the real worktree. Returns the changes that only an installer may make. */
export function requireAllowed(worktree: string, stateFolder: string, maskKey: string, changes: FileChange[]) {
  requirePaths(changes);
  changes.forEach(requireSecretsKept);
  const reader = new Reader(worktree, maskKey);
  const named = new Set(changes.flatMap(sidesOf).map(({ path }) => path));
  const markers = INSTALLER_MARKERS.filter((path) => !named.has(path)).flatMap((path) => {
    const real = resolveLinks(worktree, path);
    return (typeof real === "string" && reader.read({ path: real, aliases: real === path ? [] : [path] })) || [];
  });
  const trespasses = managedEditsOf(harnessWith(markers, changes, "before"), changes);
  const refused = trespasses.find(({ change }) => !areInstallerChanges(stateFolder, [voucherOf(change)]));
  if (refused) throw refuseManagedEdit(refused);
  return trespasses.map(({ change }) => change);
}
