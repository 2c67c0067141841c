/** Another plan of the same repository that will change some of a plan's files. */
export interface Overlap {
  id: string;
  title: string;
  isExecuting: boolean;
  /** The first few of `total`. */
  files: string[];
  total: number;
}

/** One line, however many there are, so that the plan itself stays on a phone's first screen. */
export function summaryOfOverlaps(all: Overlap[]) {
  if (all.length > 1) return `${all.length} other plans change the same files`;
  return `Another plan changes the same ${all[0]?.total === 1 ? "file" : "files"}`;
}
