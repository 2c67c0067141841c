// A personal file is read only by the member whose checkout holds it.

import { memoizeWeak } from "@/lib/platform/memoize";
import type { Finding } from "@/lib/platform/validation/finding";
import type { StoredScan } from "./delta";
import { isPersonal } from "./paths";
import type { HarnessFile, Summary } from "./report";

/** Whether a path is one that the rest of the project may not see. */
export type IsHidden = (path: string) => boolean;

/** Personal by convention, unless somebody has committed it. */
const USUALLY_PERSONAL = /(?:^|\/)AGENTS\.override\.md$|\.local\.\w+$/;

export function isPersonalFile(file: Pick<HarnessFile, "path" | "aliases" | "ignored" | "uncommitted">): boolean {
  const { path, aliases, ignored, uncommitted } = file;
  const mayBeUntracked = ignored === undefined || uncommitted === "added";
  return ignored === true || [path, ...aliases].some(isPersonal) || (mayBeUntracked && USUALLY_PERSONAL.test(path));
}

export const personalPathsIn = memoizeWeak(
  ({ files }: StoredScan) => new Set(files.filter(isPersonalFile).flatMap(({ path, aliases }) => [path, ...aliases])),
);

export function hiddenIn(scan: StoredScan): IsHidden {
  const paths = personalPathsIn(scan);
  return (path) => paths.has(path) || isPersonal(path);
}

/** A finding quotes the places that it compares, so it goes if any of them is hidden. */
export const findingsWithout = <Found extends Finding>(isHidden: IsHidden, findings: Found[]) =>
  findings.filter(({ location, related = [] }) => ![location, ...related].some(({ path }) => path && isHidden(path)));

const filesWithout = (isHidden: IsHidden, files: HarnessFile[]) =>
  files
    .filter(({ path }) => !isHidden(path))
    .map((file) => ({
      ...file,
      usedBy: file.usedBy.filter(({ path }) => !isHidden(path)),
      findings: findingsWithout(isHidden, file.findings),
    }));

const summaryWithout = (isHidden: IsHidden, summary: Summary): Summary => ({
  ...summary,
  lastChange: summary.lastChange.filter(({ path }) => !isHidden(path)),
  drift: summary.drift && { ...summary.drift, files: summary.drift.files.filter(({ path }) => !isHidden(path)) },
  findings: findingsWithout(isHidden, summary.findings),
});

/** The scan as the other members see it. */
export const sharedScan = memoizeWeak((scan: StoredScan): StoredScan => {
  const isHidden = hiddenIn(scan);
  const { revision, files, summary } = scan;
  return { revision, files: filesWithout(isHidden, files), summary: summary && summaryWithout(isHidden, summary) };
});
