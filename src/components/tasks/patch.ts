import { hashKey } from "@tanstack/react-query";
import type { LiveUpdate } from "@/lib/platform/live";
import { type Board, type Listing, withUpdate } from "@/lib/tasks/live-board";

/** By the hash of a board's input: the updates since a request for more of it went out. */
export const heard = new Map<string, LiveUpdate[]>();

export function patchBoard(board: Board, update: LiveUpdate, input: Listing) {
  heard.get(hashKey([input]))?.push(update);
  return withUpdate(board, update, input);
}
