import { mapValues } from "es-toolkit";
import type { z } from "zod";
import type { RefusalCode } from "./refusal";

interface Signature {
  /** The connector checks this itself, since it does not trust the server. */
  input: z.ZodType;
  output: z.ZodType;
  timeoutMs: number;
}

/** Something that a server can ask a connector to do. */
export interface Operation extends Signature {
  name: string;
}

export const defineOperations = <Table extends Record<string, Signature>>(table: Table) =>
  mapValues(table, (signature, name) => ({ ...signature, name })) as { [Name in keyof Table]: Table[Name] & Operation };

export type InputOf<Of extends Operation> = z.infer<Of["input"]>;
export type OutputOf<Of extends Operation> = z.infer<Of["output"]>;

export type Answer = { output: unknown } | { refusal: { code: RefusalCode; message: string } };

/** The server closes a socket that sends a 100 kB message, so a larger answer is sent through the API. */
export const MAX_ANSWER_BYTES = 90 * 1024;
