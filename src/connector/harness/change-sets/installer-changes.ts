// Records the changes that installers run by this connector made. Only those may touch managed text.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { FileChange } from "@/lib/harness/change-sets/change-set";
import { voucherOf } from "@/lib/harness/change-sets/managed";

const folderIn = (stateFolder: string) => join(stateFolder, "vouchers");

export function recordInstallerChanges(stateFolder: string, changes: FileChange[]) {
  mkdirSync(folderIn(stateFolder), { recursive: true, mode: 0o700 });
  for (const change of changes) writeFileSync(join(folderIn(stateFolder), voucherOf(change)), "");
}

export const areInstallerChanges = (stateFolder: string, vouchers: string[]) =>
  vouchers.every((voucher) => existsSync(join(folderIn(stateFolder), voucher)));
