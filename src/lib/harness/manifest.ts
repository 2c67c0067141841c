import { z } from "zod";
import { parseJson } from "@/lib/platform/json";
import { OWNERSHIPS } from "./installers";
import { placeOf } from "./paths";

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
