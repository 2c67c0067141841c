import { z } from "zod";
import type { ContentRef } from "@/lib/platform/events/decider";
import { idField, lineField } from "@/lib/platform/fields";

/** A pause of one checkout's write gate. Its times are that machine's, since it may be reported much later. */
export const bypassField = z.object({
  id: idField,
  reason: lineField(500),
  /** The repository and the machine. */
  place: z.string().min(1).max(4096),
  from: z.iso.datetime(),
  until: z.iso.datetime(),
  resumedAt: z.iso.datetime().optional(),
});

export type Bypass = z.infer<typeof bypassField>;

/** `nameRef` is the place. */
export type BypassEvent =
  | { type: "gate.paused"; reasonRef: ContentRef; nameRef: ContentRef; from: string; until: string }
  | { type: "gate.resumed"; nameRef: ContentRef; resumedAt: string };
