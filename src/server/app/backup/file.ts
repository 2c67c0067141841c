// A backup is gzipped JSON lines: a header, batches of rows, and an end. Later releases must go on reading this shape.
import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { diskFull, isDiskFull } from "@/server/platform/db/faults";
import { newId } from "@/server/platform/ids";

export const FORMAT = "countersign-backup";

const headerLine = z.object({
  format: z.literal(FORMAT),
  release: z.string(),
  createdAt: z.iso.datetime(),
  /** The migrations that had been applied, which determine the rows' shape. */
  migrations: z.array(z.string()),
  secret: z.string().optional(),
  /** Lets a restore check whether its secret is the same one. */
  secretCheck: z.string().optional(),
});
/** Each row is in Postgres's own text form, which is exact for every type of column. */
const batchLine = z.object({ table: z.string(), rows: z.array(z.string()) });
const endLine = z.object({ totalRows: z.int() });

export type Header = z.infer<typeof headerLine>;
export type Batch = z.infer<typeof batchLine>;

const lineOf = (value: object) => `${JSON.stringify(value)}\n`;

/** Unlike readline, this applies backpressure, and splits only at a line feed. */
async function* linesIn(text: AsyncIterable<string>) {
  let open = "";
  for await (const chunk of text) {
    const [first, ...rest] = chunk.split("\n");
    open += first;
    for (const next of rest) {
      yield open;
      open = next;
    }
  }
}

/** Writes a temporary file, flushes it and renames it. Returns the number of rows. */
export async function writeBackup(file: string, header: Header, batches: AsyncIterable<Batch>) {
  let totalRows = 0;
  async function* lines() {
    yield lineOf(header);
    for await (const batch of batches) {
      totalRows += batch.rows.length;
      yield lineOf(batch);
    }
    yield lineOf({ totalRows });
  }
  const partial = `${file}.${newId()}.partial`;
  try {
    const compress = createGzip({ level: 1, chunkSize: 1 << 20 });
    await pipeline(lines, compress, createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true }));
    await rename(partial, file);
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall !== "open") await rm(partial, { force: true });
    if (!syscall) throw error;
    if (isDiskFull(error)) throw diskFull(file);
    throw new Error(`Cannot write ${file} (${code}). Choose a folder that exists, and that this user may write to.`);
  }
  return totalRows;
}

/** Returns the header and then each batch. Damage may show only after the last, since gzip's checksum is at the end. */
export async function* readBackup(file: string): AsyncGenerator<Header | Batch> {
  const text = createGunzip({ chunkSize: 1 << 20 });
  pipeline(createReadStream(file), text).catch(() => {});
  let hasBegun = false;
  let rows = 0;
  let totalRows: number | undefined;
  try {
    for await (const line of linesIn(text.setEncoding("utf8"))) {
      const parsed = hasBegun ? batchLine.or(endLine).parse(JSON.parse(line)) : headerLine.parse(JSON.parse(line));
      hasBegun = true;
      if ("rows" in parsed) rows += parsed.rows.length;
      if ("totalRows" in parsed) totalRows = parsed.totalRows;
      else yield parsed;
    }
    if (rows !== totalRows) throw new Error("Rows are missing.");
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall) throw new Error(`Cannot read ${file} (${code}).`);
    throw new Error(`${file} is damaged, or is not a Countersign backup. Nothing was changed.`);
  }
}
