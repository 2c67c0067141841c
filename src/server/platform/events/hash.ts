import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";
import type { StoredEvent } from "@/lib/platform/events/chain";

export const FIRST_HASH = "";

/** `digestOf`, but by Node's own SHA-256, since `verify` hashes every event of the log. */
export function hashOf(previousHash: string, event: Omit<StoredEvent, "hash">): string {
  const { id, projectId, position, area, streamId, sequence, actor, at, data } = event;
  return hash("sha256", stringify([previousHash, id, projectId, position, area, streamId, sequence, actor, at, data]));
}
