// Subjects are found by the log's conventions, so a new type of event needs nothing here.
import type { Subject } from "@/lib/audit/entry";
import type { StoredEvent } from "@/lib/events/chain";
import { KINDS } from "@/lib/review/kinds";
import { KIND_LABELS, type KindName } from "@/lib/review/kinds/labels";
import type { Db } from "../db/client";
import { loadContents } from "../events/contents";

type Fields = Partial<Record<"reviewId" | "taskId" | "userId" | "tokenId" | "nameRef", string>>;

const fieldsOf = (event: StoredEvent) => event.data as Fields;

function titledIdOf(event: StoredEvent) {
  const { reviewId, taskId } = fieldsOf(event);
  return ["Review", "Issue", "Task", "HandOffs", "Footprint"].includes(event.area)
    ? event.streamId
    : (reviewId ?? taskId);
}

export async function subjectsOf(db: Db, projectId: string, events: StoredEvent[], nameOf: (id: string) => string) {
  const ids = [...new Set(events.flatMap((event) => titledIdOf(event) ?? []))];
  const titled = await db.$queryRaw<{ id: string; kind: KindName | null; titleRef: string }[]>`
    SELECT id, kind, snapshot#>>'{versions,-1,titleRef}' AS "titleRef" FROM "Review" WHERE id = ANY(${ids})
    UNION ALL SELECT id, NULL, snapshot->>'titleRef' FROM "Task" WHERE id = ANY(${ids})`;
  const refs = [...titled.map(({ titleRef }) => titleRef), ...events.map((event) => fieldsOf(event).nameRef ?? null)];
  const read = await loadContents(db, projectId, refs);
  const byId = new Map<string | undefined, Subject>(
    titled.map(({ id, kind, titleRef }) => {
      const label = kind && KINDS[kind].privateUntilChecked ? KIND_LABELS[kind].name : read(titleRef);
      return [id, { id, label, path: `/${kind ? "reviews" : "tasks"}/${id}` }];
    }),
  );

  return (event: StoredEvent): Subject | null => {
    const { userId, tokenId, nameRef } = fieldsOf(event);
    if (nameRef) return { id: tokenId ?? event.streamId, label: read(nameRef), path: null };
    return byId.get(titledIdOf(event)) ?? (userId ? { id: userId, label: nameOf(userId), path: null } : null);
  };
}
