import type { IncomingMessage, ServerResponse } from "node:http";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { FORMATS } from "@/server/activity/export/formats";
import { readExport } from "@/server/activity/export/read";
import { requireCaller } from "@/server/identity/auth/permissions";
import { queryOf } from "@/server/platform/caller";
import type { RequestContext } from "@/server/platform/context";
import { sendDownload } from "./download";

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
