import type { ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";

interface Download {
  name: string;
  extension: string;
  type: string;
}

/** `chunks` is read only as fast as the caller takes it. */
export async function sendDownload(
  response: ServerResponse,
  { name, extension, type }: Download,
  chunks: AsyncIterable<string>,
) {
  response.writeHead(200, {
    "content-type": type,
    "content-disposition": `attachment; filename="${name}-${new Date().toISOString().slice(0, 10)}.${extension}"`,
  });
  await pipeline(chunks, response).catch((error) => {
    // A cancelled download is not an error.
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  });
}
