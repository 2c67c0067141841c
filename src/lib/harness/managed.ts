import { stringify } from "safe-stable-stringify";
import { z } from "zod";
import { parseJson } from "@/lib/platform/json";
import { normalize } from "@/lib/platform/markdown/source";
import { compareVersions } from "@/lib/platform/versions";
import { findBlocks } from "./blocks";
import { INSTALLERS, type Installer, type Ownership } from "./installers";

export const MANAGED_STATUSES = ["current", "outdated", "newer", "edited", "missing", "malformed", "unknown"] as const;
export type ManagedStatus = (typeof MANAGED_STATUSES)[number];

/** An installer's files at one version: their texts, by path. */
export interface Installation {
  version: string;
  texts: Map<string, string>;
}

const withHooks = z.object({
  hooks: z.record(z.string(), z.array(z.unknown())).catch({}),
  env: z.record(z.string(), z.unknown()).catch({}),
});

function vcmSettings(text: string): string | null {
  const { hooks = {}, env = {} } = withHooks.safeParse(parseJson(text)).data ?? {};
  const own = Object.entries(hooks).flatMap(([event, groups]) =>
    groups.map((group) => `${event} ${stringify(group)}`).filter((group) => group.includes("VCM_")),
  );
  return own.length > 0 ? [...own.sort(), stringify(env.BASH_DEFAULT_TIMEOUT_MS)].join("\n") : null;
}

/** The part of a file that the installer owns, with line endings normalized. Null if there is none. */
export function managedPartOf(installer: Installer, ownership: Ownership, path: string, source: string): string | null {
  const text = normalize(source);
  if (ownership === "json-merge") return vcmSettings(text);
  if (ownership !== "managed-block") return text;
  const block = findBlocks(path, text).blocks.find((found) => found.installer === installer);
  return block ? text.slice(block.start, block.end) : null;
}

interface Evidence {
  installer: Installer;
  /** The manifest's. */
  version: string | null;
  /** Whether the text is what the installer on this machine writes. Null without one. */
  reference: { version: string; isSame: boolean } | null;
  /** Whether the text is still as it was installed. `source` says where that is recorded. */
  baseline: { source: string; isSame: boolean } | null;
}

type Verdict = { status: ManagedStatus; reason: string };

/** Tells an outdated text from one that was edited by hand, and says how that is known. */
export function managedStatusOf({ installer, version, reference, baseline }: Evidence): Verdict {
  const { label } = INSTALLERS[installer];
  const verdict = (status: ManagedStatus, reason: string) => ({ status, reason });
  if (reference?.isSame) return verdict("current", `It is what ${label} ${reference.version} installs.`);
  if (baseline && !baseline.isSame)
    return verdict("edited", `It differs from what was installed (${baseline.source}).`);
  const unchanged = baseline && `It is as it was installed (${baseline.source})`;
  if (!reference) {
    const uncompared = `${label}'s installer is not on this machine`;
    return verdict(
      "unknown",
      unchanged
        ? `${unchanged}, but not compared with a release: ${uncompared}.`
        : `Not compared: ${uncompared}, and no commit records this installation.`,
    );
  }
  const order = version === null ? null : compareVersions(version, reference.version);
  const differs = `differs from what ${label} ${reference.version} installs`;
  if (order === 0) return verdict("edited", `It ${differs}, which is the version that was installed.`);
  if (!unchanged)
    return verdict("unknown", `It ${differs}. No commit records this installation, so the cause is not known.`);
  if (order !== null && order > 0) {
    return verdict(
      "newer",
      `${unchanged} by ${label} ${version}, which is newer than this machine's ${reference.version}.`,
    );
  }
  return verdict("outdated", `${unchanged}, and ${differs}.`);
}
