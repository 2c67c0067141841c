import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { entryAt } from "@/connector/platform/files";
import { foldersAbove } from "@/lib/platform/paths/folders";
import { ignoredAmong } from "../path-states";
import { readVcmRecords, VCM_REVISION_FILE } from "../vcm-records";

/**
 * VCM compares its sessions with the revision in the main worktree, whichever worktree changed.
 * Where git does not ignore that file it is left alone, since VCM opens no task in a checkout that is not clean.
 */
export async function raiseVcmRevision(root: string) {
  const isIgnored = (await ignoredAmong(root, [VCM_REVISION_FILE])).size > 0;
  const parts = [...foldersAbove(VCM_REVISION_FILE), VCM_REVISION_FILE];
  if (!isIgnored || parts.some((path) => entryAt(root, path)?.isSymbolicLink())) return null;
  const revision = readVcmRecords(root, []).facts.revision + 1;
  const file = join(root, VCM_REVISION_FILE);
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, `${JSON.stringify({ version: 1, revision, updatedAt: new Date() }, null, 2)}\n`);
  return null;
}
