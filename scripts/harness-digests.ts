// Usage: tsx scripts/harness-digests.ts. After a change in harness/, it brings the manifest's digests up to date and
// raises its version, by which an installed copy is known to be outdated and not edited by hand.
import { readFileSync, writeFileSync } from "node:fs";
import manifest from "../harness/manifest.json";
import { type BuiltInFile, managedDigestOf } from "../src/lib/harness/fixed/install";

const entries = manifest.entries.map((entry) => {
  const text = readFileSync(`harness/${entry.source}`, "utf8");
  return { ...entry, digest: managedDigestOf({ ...entry, text } as BuiltInFile) };
});
const hasChanged = entries.some(({ digest }, index) => digest !== manifest.entries[index]?.digest);
const harnessVersion = `${Number(manifest.harnessVersion) + Number(hasChanged)}`;
writeFileSync("harness/manifest.json", `${JSON.stringify({ harnessVersion, entries }, null, 2)}\n`);
