import { version } from "../../../package.json";

export const RELEASE = version;

/** Raise it in the release that stops understanding what earlier clients send. */
export const OLDEST_CLIENT = "0.1.0";

/** Clients and the server each name their release in it. */
export const RELEASE_HEADER = "x-countersign-release";

/** The three numbers of a release, or null. Nothing else of what the other side sent is ever shown. */
export const releaseIn = (given: unknown) => String(given).match(/^\d{1,6}\.\d{1,6}\.\d{1,6}/)?.[0] ?? null;
