import { hashKey } from "@tanstack/react-query";
import type { LiveUpdate } from "@/lib/platform/live";
import { type Board, type Listing, withUpdate } from "@/lib/tasks/live-board";

/** By the hash of a board's input: the updates since a request for more of it went out. */
export const heard = new Map<string, LiveUpdate[]>();

function patchBoard(board: Board, update: LiveUpdate, input: Listing) {
  heard.get(hashKey([input]))?.push(update);
  return withUpdate(board, update, input);
}

/** For a board's query. The patch keeps every untouched row as it is, so there is nothing to gain from comparing them. */
export const BOARD_OPTIONS = { meta: { patch: patchBoard }, structuralSharing: false };
