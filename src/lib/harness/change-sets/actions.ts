import type { FileChange, Side } from "./change-set";

export type Action = "create" | "edit" | "delete" | "rename" | "mode";

type Sides<Kept> = { before: Kept | null; after: Kept | null };

export const sidesOf = ({ before, after }: FileChange) => [before, after].filter((side) => side !== null);

/** The side that names the change. */
export const mainSideOf = <Kept>({ before, after }: Sides<Kept>) => (after ?? before) as Kept;

/** Every path that the changes write, remove or are found by. */
export const pathsOf = (changes: FileChange[]) => [
  ...new Set(changes.flatMap(sidesOf).flatMap(({ path, real }) => [path, real])),
];

export function actionOf({ before, after }: Sides<Side>): Action {
  if (!before || !after) return after ? "create" : "delete";
  if (before.real !== after.real) return "rename";
  return before.text === after.text ? "mode" : "edit";
}

export const changesNothing = ({ before, after }: Sides<Side>) =>
  before?.real === after?.real && before?.text === after?.text && before?.executable === after?.executable;
