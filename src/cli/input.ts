import { createReadStream } from "node:fs";
import { describeSize } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text",
};

/**
 * Reads a file, or standard input for "-", and fails past `limit` bytes. `what` names it in errors, as in "The plan".
 * With `keepsMark`, a byte order mark is kept, so that offsets match the file.
 */
export async function readInput(
  file: string,
  what: string,
  limit: number,
  { keepsMark = false } = {},
): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > limit) throw new Error(`it is over the limit of ${describeSize(limit)}`);
      chunks.push(chunk);
    }
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: keepsMark }).decode(Buffer.concat(chunks));
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const text = `${what} cannot be read from ${file === "-" ? "standard input" : file}: ${CAUSES[code] ?? message}.`;
    // A file that is too large or not text is a negative answer, not a failure to read.
    throw size > 0 ? new Refusal("invalid", text) : new Error(text);
  }
}
