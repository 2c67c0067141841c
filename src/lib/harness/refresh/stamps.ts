import { z } from "zod";
import { pathField } from "@/lib/platform/fields";
import { isClaudes } from "../file";
import { isForOtherAgents, placeOf, steersAgents } from "../paths";
import type { HarnessFile } from "../report";

/** A harness at one moment: each file that steers agents, by path, with a mark of its content. */
export const stampsSchema = z.array(z.tuple([pathField, z.string().max(32)])).max(20_000);
export type Stamps = z.infer<typeof stampsSchema>;

type Stamped = Pick<
  HarnessFile,
  "path" | "aliases" | "kind" | "plugin" | "digest" | "obstacle" | "size" | "executable"
>;

export function stampsOf(files: Stamped[]): Stamps {
  return files.flatMap(({ path, aliases, kind, plugin, digest, obstacle, size, executable }): Stamps => {
    const paths = [path, ...aliases].filter(
      (each) => kind === "import" || (steersAgents(each) && !isForOtherAgents(each)),
    );
    const loadedAs = paths.find(isClaudes) ?? paths[0];
    const isLoaded = loadedAs && !plugin && kind !== "manifest" && (digest || obstacle);
    return isLoaded ? [[loadedAs, `${digest?.slice(0, 16) ?? size}${executable ? "x" : ""}`]] : [];
  });
}

/** What a running session needs to pick up a changed file. Each includes the ones before it. */
const NEEDS = ["reminder", "resume", "restart"] as const;
export type Need = (typeof NEEDS)[number];

const isRoleFile = (path: string, role: string | null) =>
  placeOf(path)?.kind === "agent" && placeOf(path)?.name === role;

/** A model can read instructions again, but not its own prompt, nor what the client reads as it starts. */
function needOf(path: string, role: string | null): Need {
  if (isRoleFile(path, role)) return "restart";
  return ["agent", "settings", "mcp"].includes(placeOf(path)?.kind ?? "") ? "resume" : "reminder";
}

export const greatestNeed = (paths: string[], role: string | null) =>
  NEEDS.findLast((need) => paths.some((path) => needOf(path, role) === need)) ?? null;

interface ChangedFile {
  path: string;
  change: "added" | "changed" | "deleted";
}

export function changesBetween(loaded: Stamps, present: Stamps): ChangedFile[] {
  const [before, after] = [new Map(loaded), new Map(present)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort()
    .map((path) => ({ path, change: !before.has(path) ? "added" : after.has(path) ? "changed" : "deleted" }));
}

/** Resuming or clearing reloads everything but the session's own agent prompt, which Claude Code keeps. */
export const withEarlierRoleFile = (reloaded: Stamps, earlier: Stamps, role: string | null): Stamps => [
  ...reloaded.filter(([path]) => !isRoleFile(path, role)),
  ...earlier.filter(([path]) => isRoleFile(path, role)),
];
