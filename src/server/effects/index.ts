import { searchIndexing } from "../search/effect";
import { idleSweep } from "../task/idle";
import type { Effect } from "./effect";

export const EFFECTS: Effect[] = [idleSweep, searchIndexing];
