import { join } from "node:path";

/** It exists only while a change set is being applied, or after that was cut short. */
export const workFolderIn = (stateFolder: string) => join(stateFolder, "applying");
