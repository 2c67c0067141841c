import { z } from "zod";
import { normalize } from "../markdown/source";
import { placeOf } from "./paths";

export const INSTALLER_IDS = ["vcm", "countersign"] as const;
export type Installer = (typeof INSTALLER_IDS)[number];

export const INSTALLERS = {
  vcm: {
    label: "VCM",
    manifest: ".ai/vcm-harness-manifest.json",
    commitSubject: "chore(vcm-harness): update fixed harness",
    bootstrapSkill: ".claude/skills/vcm-harness-bootstrap/SKILL.md",
  },
  countersign: {
    label: "Countersign",
    manifest: ".ai/countersign-harness-manifest.json",
    commitSubject: "Update the fixed harness",
    bootstrapSkill: ".claude/skills/countersign-bootstrap/SKILL.md",
  },
} satisfies Record<Installer, Record<string, string>>;

/** How much of a file is the installer's: a block, all of it, or some keys. A derived file is written by a tool. */
export const OWNERSHIPS = ["managed-block", "whole-file", "json-merge", "derived-artifact"] as const;
export type Ownership = (typeof OWNERSHIPS)[number];

const entrySchema = z.object({
  path: z.string(),
  ownership: z.enum(OWNERSHIPS),
  /** Of `managedPartOf` the file, as it was installed. VCM records none. */
  digest: z.string().optional(),
});
const manifestSchema = z.object({ harnessVersion: z.string().max(64), entries: z.array(z.unknown()) });

export interface Manifest {
  version: string;
  /** By path. An entry outside the harness is left out, so a manifest cannot have any other file read. */
  entries: Map<string, z.infer<typeof entrySchema>>;
}

/** Null if it is not a valid manifest. */
export function readManifest(text: string): Manifest | null {
  const manifest = manifestSchema.safeParse(parseJson(text)).data;
  if (!manifest) return null;
  const entries = manifest.entries
    .flatMap((entry) => entrySchema.safeParse(entry).data ?? [])
    .filter(({ path }) => (placeOf(path)?.kind ?? "manifest") !== "manifest");
  return { version: manifest.harnessVersion, entries: new Map(entries.map((entry) => [entry.path, entry])) };
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(normalize(text));
  } catch {
    return undefined;
  }
}

export const compareVersions = (a: string, b: string) => a.localeCompare(b, "en", { numeric: true });
