import type { IncomingMessage } from "node:http";
import { finished } from "node:stream";
import { describeSize, LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { unauthenticated } from "@/server/identity/auth/permissions";
import type { RequestContext } from "@/server/platform/context";

const tooLarge = () =>
  new Refusal(
    "too_large",
    `The request is over the limit of ${describeSize(LIMITS.request)}. A plan may have ${describeSize(LIMITS.document)}, and a change set or a state file ${describeSize(LIMITS.changeSet)}.`,
  );

/** Refuses a declared length before a byte is read, and any other as soon as it passes the limit. */
export function readBody(request: IncomingMessage, { actor }: RequestContext): Promise<string> {
  const [limit, refusal] = actor ? [LIMITS.request, tooLarge] : [LIMITS.anonymousRequest, unauthenticated];
  return new Promise((resolve, reject) => {
    if (Number(request.headers["content-length"]) > limit) return reject(refusal());
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) return chunks.push(chunk);
      // The rest is discarded. Closing the connection instead would lose the response.
      request.removeAllListeners("data");
      chunks.length = 0;
      reject(refusal());
    });
    finished(request, (error) =>
      error ? reject(new Refusal("invalid", "The request was cut off.")) : resolve(Buffer.concat(chunks).toString()),
    );
  });
}
