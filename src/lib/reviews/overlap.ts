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

/** The sentence around the other plan's title. */
export const describeOverlap = ({ isExecuting, files, total }: Overlap) => ({
  before: isExecuting ? "The approved plan " : "The open plan ",
  after: ` also changes ${files.join(", ")}${total > files.length ? ` and ${total - files.length} more` : ""}.`,
});
