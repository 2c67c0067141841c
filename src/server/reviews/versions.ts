import { LRUCache } from "lru-cache";
import { ERASED } from "@/lib/platform/events/erasure";
import { type RenderedDiff, renderDiff } from "@/lib/platform/markdown/diff";
import { foldFrontMatter } from "@/lib/platform/markdown/front-matter";
import { type RenderedMarkdown, renderMarkdown } from "@/lib/platform/markdown/render";
import { textOf } from "@/lib/platform/markdown/text";
import { mapStrings } from "@/lib/platform/text/map-strings";
import { withInvisiblesNamed } from "@/lib/platform/text/printable";
import type { Target } from "@/lib/repositories/target";
import type { Report } from "@/lib/reviews/assess";
import { linkPaths } from "@/lib/reviews/code/links";
import type { Glance } from "@/lib/reviews/glance";
import { placeFindings } from "@/lib/reviews/place-findings";
import type { Version } from "@/lib/reviews/review";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContent } from "@/server/platform/events/contents";
import { onErasure } from "@/server/platform/events/erased";
import type { Store } from "@/server/platform/events/registry";
import { type ReviewRow, readReview, versionOf } from "./find";
import { glanceOf } from "./glance";

type Rendered = RenderedMarkdown & { glance?: Glance };

const cacheOf = <Value extends { html: string }>() =>
  new LRUCache<string, Value, () => Value>({
    maxSize: 12_000_000,
    sizeCalculation: ({ html }) => html.length + 1_000,
    memoMethod: (_key, _stale, { context: render }) => render(),
  });

// Keyed by digests, so an entry cannot go stale. An erased version is looked up under another key.
const documents = cacheOf<Rendered>();
const diffs = cacheOf<RenderedDiff>();
onErasure(() => {
  documents.clear();
  diffs.clear();
});

const ERASED_VERSION = "*This version has been erased.*";

export async function openVersion(
  { db, registry }: Store,
  { projectId, snapshot }: Pick<ReviewRow, "projectId" | "snapshot">,
  number: number,
) {
  const { digest, contentRef, targetRef, base } = versionOf(snapshot, number);
  const kind = registry.kinds[snapshot.kind];
  const content = await loadContent<unknown>(db, projectId, contentRef);
  if (content === ERASED) {
    const render = (): Rendered => renderMarkdown(ERASED_VERSION);
    return {
      digest: ERASED,
      markdown: ERASED_VERSION,
      questions: [],
      sessionGrants: [],
      render,
      unstored: undefined,
      plan: undefined,
      link: String,
    };
  }
  const markdown = kind.markdown(content);
  const target = kind.minutes && targetRef ? await loadContent<Target>(db, projectId, targetRef) : null;
  const plan = kind.minutes && { digest, markdown, worktree: target?.worktree };
  const link = (html: string) => (base ? linkPaths(html, markdown, number, plan?.worktree) : html);
  function renderAnew(): Rendered {
    const rendered = renderMarkdown(markdown);
    if (!plan) return rendered;
    return { ...rendered, html: link(foldFrontMatter(rendered.html)), glance: glanceOf(plan, rendered.outline) };
  }
  const render = () => documents.memo(digest, { context: renderAnew });
  const sessionGrants = kind.sessionGrants?.(content) ?? [];
  const unstored = () => kind.unstoredAcceptance?.(content);
  return { digest, markdown, questions: kind.questions?.(content) ?? [], sessionGrants, render, unstored, plan, link };
}

type Chosen = { id: string; number: number };

export const readReport = (db: Db, projectId: string, { reportRef }: Version) =>
  loadContent<Report>(db, projectId, reportRef);

export async function renderVersion(context: Context, { id, number }: Chosen) {
  const { db, registry } = context.app;
  const row = await readReview(context, id);
  const { questions, sessionGrants, render, unstored } = await openVersion(context.app, row, number);
  const { findings, omitted, acceptance } = await readReport(db, row.projectId, versionOf(row.snapshot, number));
  const rendered = render();
  const shown = registry.kinds[row.snapshot.kind].visibleFindings?.(findings) ?? findings;
  return {
    ...rendered,
    questions,
    sessionGrants,
    findings: placeFindings(shown, () => textOf(rendered.html)),
    omitted,
    /** Null for a kind that has no commands, and once it is erased. */
    acceptance: mapStrings(acceptance ?? unstored?.() ?? null, withInvisiblesNamed),
  };
}

export async function readSource(context: Context, { id, number }: Chosen) {
  const { markdown } = await openVersion(context.app, await readReview(context, id), number);
  return { markdown };
}

export async function compareVersions(context: Context, { id, from, to }: { id: string; from: number; to: number }) {
  const row = await readReview(context, id);
  const before = await openVersion(context.app, row, from);
  const after = await openVersion(context.app, row, to);
  function compare() {
    const diff = renderDiff(before.markdown, after.markdown);
    return { ...diff, html: after.link(diff.html) };
  }
  return diffs.memo(before.digest + after.digest, { context: compare });
}
