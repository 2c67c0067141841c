import { searchIndexing } from "../search/effect";
import type { Effect } from "./effect";

export const EFFECTS: Effect[] = [searchIndexing];
