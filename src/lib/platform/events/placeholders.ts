// Content is stored once under its digest. To erase one use of it, a review or a comment points to a placeholder instead.
import type { ContentRef } from "./decider";
import { ERASED } from "./erasure";

const VALUES = {
  text: ERASED,
  record: {},
  anchor: { quote: ERASED, prefix: "", suffix: "", start: 0 },
  report: { findings: [], omitted: 0, paths: [] },
};

export type Shape = keyof typeof VALUES;

/** These have no row in the content table. They are stored in read tables, so they never change. */
export const PLACEHOLDER_REFS: Record<Shape, ContentRef> = {
  text: "1".padStart(64, "0"),
  record: "2".padStart(64, "0"),
  anchor: "3".padStart(64, "0"),
  report: "4".padStart(64, "0"),
};

export const placeholderOf = (shape: Shape): unknown => VALUES[shape];

/** The JSON of each, by its ref. */
export const PLACEHOLDERS = new Map(
  Object.entries(PLACEHOLDER_REFS).map(([shape, ref]) => [ref, JSON.stringify(placeholderOf(shape as Shape))]),
);
