import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { auditFilter } from "@/server/activity/audit/filter";
import { readAudit } from "@/server/activity/audit/read";
import { FORMATS } from "@/server/activity/export/formats";
import { readExport } from "@/server/activity/export/read";
import { requireCaller } from "@/server/identity/auth/permissions";
import { queryOf } from "@/server/platform/caller";
import type { RequestContext } from "@/server/platform/context";

interface Download {
  name: string;
  extension: string;
  type: string;
}

/** `chunks` is read only as fast as the caller takes it. */
async function sendDownload(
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

/** `/api/audit/export.csv` and `.json`. */
export async function serveAuditExport(
  request: IncomingMessage,
  response: ServerResponse,
  context: RequestContext,
  path: string,
) {
  const actor = requireCaller(context.actor, ["member"]);
  const format = (["csv", "json"] as const).find((known) => path === `export.${known}`);
  if (!format) throw new Refusal("not_found", "Ask for export.csv or export.json.");
  const filter = auditFilter.parse(Object.fromEntries(queryOf(request)));
  const batches = await readAudit({ ...context, actor }, filter);
  const { type, write } = (await import("@/server/activity/audit/formats")).FORMATS[format];
  await sendDownload(response, { name: "audit-log", extension: format, type }, write(batches));
}

/** `/api/export/reviews.md?projectId=` and `.json`. */
export async function serveExport(
  request: IncomingMessage,
  response: ServerResponse,
  context: RequestContext,
  path: string,
) {
  const actor = requireCaller(context.actor, ["member"]);
  const extension = (["md", "json"] as const).find((known) => path === `reviews.${known}`);
  if (!extension) throw new Refusal("not_found", "Ask for reviews.md or reviews.json.");
  const exported = await readExport({ ...context, actor }, idField.parse(queryOf(request).get("projectId")));
  const { type, write } = FORMATS[extension];
  await sendDownload(response, { name: "reviews", extension, type }, write(exported));
}
