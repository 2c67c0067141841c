import type { IncomingMessage, ServerResponse } from "node:http";
import { Refusal } from "@/lib/platform/refusal";
import { auditFilter } from "@/server/activity/audit/filter";
import { readAudit } from "@/server/activity/audit/read";
import { requireCaller } from "@/server/identity/auth/permissions";
import { queryOf } from "@/server/platform/caller";
import type { RequestContext } from "@/server/platform/context";
import { sendDownload } from "./download";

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
