import { join } from "node:path";

/** This folder exists only while a change set is being applied, or after that was interrupted. */
export const workFolderIn = (stateFolder: string) => join(stateFolder, "applying");
