import { RELEASE } from "./release";

/** The files and folders, relative to the package's root, that every command needs except those of the server. */
export const CLIENT_FILES = ["package.json", "LICENSE", "bin", "dist", "harness"] as const;

/** Not "countersign", so that npm refuses to install it over a server's installation, instead of replacing that. */
export const CLIENT_PACKAGE = "countersign-client";

/** Any release in the name gives the server's own, so that a command which was noted down keeps working. */
export const CLIENT_DOWNLOAD = /^\/client\/countersign-[\w.+-]+\.tgz$/;

/** npm 12 installs from an address only with this flag, and earlier releases ignore it. */
export const installCommand = (server: string) =>
  `npm install -g --allow-remote=root ${server}/client/countersign-${RELEASE}.tgz`;
