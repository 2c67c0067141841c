import { z } from "zod";
import { plainMessage } from "./input-errors";
import { describeSize, PASSWORD_LENGTH } from "./limits";
import { byteLength } from "./text/byte-length";

// Libraries such as tRPC run our schemas themselves, so the error messages are set globally, in the file that all
// schemas import.
z.config({ customError: plainMessage });

export const idField = z.string().regex(/^[\w-]{1,64}$/, "This is not an id.");
export const requestIdField = z.string().min(1).max(200).optional();
export const digestField = z.string().max(128);

/** One line of plain text. Control and direction-changing characters would let it pose as something else. */
export const lineField = (longest: number) =>
  z
    .string()
    .trim()
    .min(1)
    .max(longest)
    .regex(/^[^\p{Cc}\p{Cs}\p{Bidi_Control}]*$/u, "This must be one line of plain text.")
    .refine((text) => !isBlank(text), "This cannot be empty.");

export const nameField = lineField(120);
export const emailField = z.string().trim().toLowerCase().max(254).pipe(z.email("This is not an email address."));
export const passwordField = z.string().min(PASSWORD_LENGTH.min).max(PASSWORD_LENGTH.max);

/** Free text of at most `limit` bytes. `what` starts the error's sentence: "The plan". */
export const textField = (what: string, limit: number) =>
  z.string().refine((text) => text.length <= limit && byteLength(text) <= limit, {
    message: `${what} is over the limit of ${describeSize(limit)}.`,
    params: { tooLarge: true },
    abort: true,
  });

export const isBlank = (text: string) => !/[^\s\p{Cf}\p{Default_Ignorable_Code_Point}]/u.test(text);

export const filledTextField = (what: string, limit: number) =>
  textField(what, limit).refine((text) => !isBlank(text), `${what} is empty.`);

export const pathField = z
  .string()
  .max(4096)
  .regex(/^[^\0\p{Cs}]+$/u, "This is not a path.");

export const textDigestField = z.string().regex(/^[\da-f]{64}$/, "This is not a digest.");

export const commitField = z.string().regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/, "This is not a full commit id.");
