import type { Inputs, Outputs } from "@/components/platform/data/trpc";
import type { Line } from "@/lib/platform/diff/shape";

export type DiffSource = Inputs["diff"]["get"];
export type Diff = NonNullable<Outputs["diff"]["get"]>;
export type DiffFile = Diff["files"][number];

/** What a review adds to a file's diff. */
export interface Notes<File = DiffFile> {
  /** The ids of the threads and drafts on each line, by its index. */
  byLine: Map<number, string[]>;
  activeLine: number | undefined;
  mayComment(file: File, line: Line): boolean;
  onComment(file: File, line: Line, text: string): void;
  onOpen(ids: string[]): void;
}
