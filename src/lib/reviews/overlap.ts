/** Another plan of the same repository that will change some of a plan's files. */
export interface Overlap {
  id: string;
  title: string;
  isExecuting: boolean;
  /** The first few of `total`. */
  files: string[];
  total: number;
}

export const OVERLAPS_AT_FIRST = 2;

const FILES_AT_FIRST = 3;

/** The sentence around the other plan's title, and the words for the files that it leaves out. */
export function describeOverlap({ isExecuting, files, total }: Overlap, isWhole = false) {
  const shown = isWhole ? files : files.slice(0, FILES_AT_FIRST);
  return {
    before: isExecuting ? "The approved plan " : "The open plan ",
    after: ` also changes ${shown.join(", ")}${total > shown.length ? " and " : ""}`,
    rest: total > shown.length && `${total - shown.length} more`,
  };
}
