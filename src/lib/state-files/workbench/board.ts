import { type Loose, objectIn, objectsIn } from "@/lib/platform/loose";

export const itemsOf = (board: unknown) => objectsIn(Array.isArray(board) ? board : objectIn(board).tasks);

/** The board with these items, in the shape that it has. */
export const withItems = (board: unknown, tasks: Loose[]) =>
  Array.isArray(board) ? tasks : { ...objectIn(board), tasks };

export const wrapped = (board: unknown): Loose =>
  Array.isArray(board) ? { schema_version: 1, tasks: board } : objectIn(board);
