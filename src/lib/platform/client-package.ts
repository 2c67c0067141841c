/** The files and folders, relative to the package's root, that every command needs except those of the server. */
export const CLIENT_FILES = ["package.json", "LICENSE", "bin", "dist", "harness"] as const;
