import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { Refusal } from "@/lib/refusal";
import type { RequestContext } from "../api/trpc";
import { auditFilter } from "../audit/filter";
import { readAudit } from "../audit/read";
import { requireCaller } from "../auth/permissions";
import { queryOf } from "./caller";

/** `/api/audit/export.csv` and `.json`. The log is read only as fast as the caller takes it. */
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
  const { type, write } = (await import("../audit/formats")).FORMATS[format];
  response.writeHead(200, {
    "content-type": type,
    "content-disposition": `attachment; filename="audit-log-${new Date().toISOString().slice(0, 10)}.${format}"`,
  });
  await pipeline(write(batches), response).catch((error) => {
    // A cancelled download is no fault.
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  });
}
