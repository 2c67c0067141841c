// Finds where a thread's passage is in a given version, for the page, Apply, the API, exports and the agent.
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { groupBy } from "@/lib/platform/group";
import type { Anchor, Span } from "@/lib/platform/markdown/anchor";
import { carry } from "@/lib/reviews/comments/carry";
import type { CommentView } from "@/lib/reviews/comments/comment";
import { type Line, linesOfSource } from "@/lib/reviews/comments/lines";
import type { Place, Text } from "@/lib/reviews/comments/place";
import { currentVersion } from "@/lib/reviews/review";
import type { Context } from "@/server/platform/context";
import { onErasure } from "@/server/platform/events/erased";
import type { Store } from "@/server/platform/events/registry";
import { versionOf } from "../find";
import { commentsFor } from "./present";
import { openText, type Reviewed } from "./texts";

type Passage = { id: string; version: number; anchor: Anchor };
/** A passage mapped as far as version `at`. `span` is null if that version dropped it. */
type Carried = Passage & { at: number; span: Span | null };

/** By version and passage, so that a new version costs one diff however many came before it. */
const cache = new LRUCache<string, { span: Span | null; place: Place | null }>({ max: 50_000 });
onErasure(() => cache.clear());

const keyOf = ({ snapshot }: Reviewed, number: number, { id }: Passage) =>
  `${versionOf(snapshot, number).digest} ${id}`;

function carryAll(passages: Carried[], before: Line[], after: Line[]) {
  const spans = carry(
    before,
    after,
    passages.map(({ span }) => span as Span),
  );
  for (const [index, passage] of passages.entries()) passage.span = spans[index] ?? null;
}

/** The passages are all on one text, and all on one side of the version `target`. */
async function placeOnText(store: Store, row: Reviewed, passages: Passage[], target: number) {
  const [{ version, anchor }] = passages as [Passage];
  const step = version > target ? -1 : 1;
  let last: { number: number; text: Text | null } | undefined;
  async function open(number: number) {
    if (last?.number === number) return last.text;
    // Long texts take a while, so yield to other requests.
    await setImmediate();
    last = { number, text: await openText(store, row, number, anchor.file) };
    return last.text;
  }

  async function inOwnVersion(own: Passage[]): Promise<Carried[]> {
    const at = (own[0] as Passage).version;
    const text = await open(at);
    return own.map((passage) => ({ ...passage, at, span: text?.spanOf(passage.anchor) ?? null }));
  }

  function lastKnown(passage: Passage): Carried | undefined {
    for (let at = target; at !== passage.version - step; at -= step) {
      const found = cache.get(keyOf(row, at, passage));
      if (found) return { ...passage, at, span: found.span };
    }
  }

  const resumed = passages.map(lastKnown);
  const resuming = groupBy(
    resumed.filter((passage) => passage !== undefined),
    ({ at }) => at,
  );
  const starting = groupBy(
    passages.filter((_, index) => !resumed[index]),
    ({ version }) => version,
  );
  const starts = [...resuming.keys(), ...starting.keys()];
  const carried: Carried[] = [];
  let previous: Line[] = [];
  for (let at = step > 0 ? Math.min(...starts) : Math.max(...starts); at !== target + step; at += step) {
    const moving = carried.filter(({ span }) => span);
    const own = starting.get(at);
    const joining = [...(resuming.get(at) ?? []), ...(own ? await inOwnVersion(own) : [])];
    for (const passage of joining) carried.push(passage);
    if (moving.length === 0 && (at === target || !joining.some(({ span }) => span))) continue;
    // Skips an erased version.
    const text = await open(at);
    if (!text) continue;
    const lines = linesOfSource(text.source);
    if (moving.length > 0) carryAll(moving, previous, lines);
    previous = lines;
  }

  const text = await open(target);
  const placeOf = ({ anchor, span }: Carried) => (span && text?.placeOf(anchor, span)) ?? null;
  const places = new Map(carried.map((passage) => [passage.id, placeOf(passage)]));

  // A passage that one version dropped and a later one restored is carried by the diff from its own version.
  const restored = carried.filter(
    ({ id, version, anchor }) => !places.get(id) && Math.abs(target - version) > 1 && text?.repeats(anchor),
  );
  const lines = text && restored.length > 0 ? linesOfSource(text.source) : [];
  for (const [home, own] of groupBy(restored, ({ version }) => version)) {
    const again = (await inOwnVersion(own)).filter(({ span }) => span);
    carryAll(again, linesOfSource((await open(home))?.source ?? ""), lines);
    for (const passage of again) places.set(passage.id, placeOf(passage));
  }

  for (const passage of carried)
    cache.set(keyOf(row, target, passage), { span: passage.span, place: places.get(passage.id) ?? null });
  return places;
}

/** Where each comment's passage is in a version, by default the latest. Null if it is outdated; no entry if it has none. */
export async function placeComments(
  store: Store,
  row: Reviewed,
  comments: Pick<CommentView, "id" | "version" | "anchor">[],
  target = currentVersion(row.snapshot).number,
) {
  const places = new Map<string, Place | null>();
  const unknown: Passage[] = [];
  for (const { id, version, anchor } of comments) {
    if (!anchor) continue;
    const passage = { id, version, anchor };
    const found = cache.get(keyOf(row, target, passage));
    places.set(id, found?.place ?? null);
    // A comment can be newer than the row that was read.
    if (!found && version <= row.snapshot.versions.length) unknown.push(passage);
  }
  const textOf = ({ version, anchor: { file } }: Passage) => `${version > target} ${file?.side} ${file?.path}`;
  for (const passages of groupBy(unknown, textOf).values()) {
    for (const [id, place] of await placeOnText(store, row, passages, target)) places.set(id, place);
  }
  return places;
}

/** The comments that the caller may read, each with the line at which its passage starts in the latest version. */
export async function commentsWithLines(context: Context, row: Reviewed & { id: string }) {
  const comments = await commentsFor(context, row);
  const places = await placeComments(context.app, row, comments);
  return comments.map((comment) => ({ ...comment, line: places.get(comment.id)?.line ?? null }));
}
