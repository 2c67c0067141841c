import type { HarnessFile, Summary } from "./report";
import type { ScanDelta } from "./scan-upload";

export interface StoredScan {
  revision: number;
  files: HarnessFile[];
  /** Null until the first scan has arrived whole. */
  summary: Summary | null;
}

export const inPathOrder = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : 1);

export function withDelta(scan: StoredScan, revision: number, { files, removed, summary }: ScanDelta): StoredScan {
  const replaced = new Set([...removed, ...files.map(({ path }) => path)]);
  const kept = scan.files.filter(({ path }) => !replaced.has(path));
  return { revision, files: [...kept, ...files].sort(inPathOrder), summary: summary ?? scan.summary };
}

export const commitTextsOf = (summary?: Summary | null) =>
  (summary?.lastChange ?? []).flatMap(({ before, after }) => [before ?? [], after ?? []].flat());

/** The digests of every text that these files and this summary name. */
export const textsNamedBy = ({ files, summary }: { files: HarnessFile[]; summary?: Summary | null }) =>
  new Set([...files.flatMap(({ digest }) => digest ?? []), ...commitTextsOf(summary)]);
