import { join } from "node:path";
import type { Target } from "@/lib/repositories/target";

/** Describes the source of the copy, for the Engineer's tools. Stored outside the copy. */
export interface Original {
  worktreeId: string;
  root: string;
  target: Target;
  hasSource: boolean;
  files: { path: string; real: string; digest: string; executable: boolean }[];
}

export function engineerPaths(stateFolder: string) {
  const folder = join(stateFolder, "engineer");
  return {
    /** The session's working folder, and all that it can read. */
    copy: join(folder, "copy"),
    original: join(folder, "original.json"),
    role: join(folder, "role.md"),
    settings: join(folder, "settings.json"),
    record: join(folder, "session.json"),
  };
}
