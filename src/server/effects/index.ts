import type { Effect } from "./effect";

export const EFFECTS: Effect[] = [];
