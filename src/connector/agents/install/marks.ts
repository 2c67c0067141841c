// What `connect` leaves in a checkout's local settings. Hooks import this, so it must stay small.
import { join } from "node:path";
import { readIfPresent } from "@/connector/platform/files";

export const LOCAL_SETTINGS = ".claude/settings.local.json";

/** Silences the hint for teammates. */
export const CONNECTED_VARIABLE = "COUNTERSIGN_CONNECTED";

/** Marks the hooks in a checkout's own settings. The checkout's state folder follows it. */
export const MARK = "--countersign";

export const hasOwnHooks = (folder: string) =>
  readIfPresent(join(folder, LOCAL_SETTINGS))?.includes(`"${MARK}"`) ?? false;
