// Search and the audit log in a large project.
import { setTimeout as sleep } from "node:timers/promises";
import { runSql } from "../../e2e/support/database";
import type { Row } from "../support/bench";
import { inBulk, planOf, words } from "../support/inputs";
import { medianTime, timed } from "../support/measure";

const SUBMITTED = 200;
const REVIEWS = 100_000;

/** Submitting them all would take too long, so the rest are older copies, each with one word of its own. */
const MULTIPLY = `
  CREATE TEMP TABLE copies AS SELECT generate_series(1, ${REVIEWS / SUBMITTED - 1}) copy;
  CREATE TEMP TABLE word_index AS SELECT indexdef FROM pg_indexes WHERE indexname = 'SearchEntry_terms_idx';
  DROP INDEX "SearchEntry_terms_idx";
  INSERT INTO "Review" SELECT (jsonb_populate_record(review, jsonb_build_object(
    'id', id || copy, 'sortKey', (2000 - copy) || id, 'snapshot', jsonb_set(snapshot, '{id}', to_jsonb(id || copy))))).*
    FROM "Review" review, copies;
  INSERT INTO "SearchEntry" SELECT id || copy, "projectId", id || copy, position, version, (2000 - copy) || id, size,
    "titleTerms", terms || ('w' || id || copy)::tsvector FROM "SearchEntry", copies;
  DO $$ BEGIN EXECUTE (SELECT indexdef FROM word_index); END $$;
  INSERT INTO "Event" SELECT (jsonb_populate_record(event, jsonb_build_object(
    'id', id || copy, 'streamId', "streamId" || copy, 'position', event.position + copy * head.position))).*
    FROM "Event" event JOIN "LogHead" head USING ("projectId"), copies WHERE type = 'review.opened';
  UPDATE "LogHead" SET position = (SELECT max(position) FROM "Event");
  ANALYZE`;

export default (async (bench) => {
  const { server, team } = await bench.startTeam();
  const { api, headers } = team.owner;
  const submit = (markdown: string) => team.agent.api.plan.submit.mutate({ markdown });
  const search = (q: string, filter = {}) => api.search.list.query({ q, ...filter });
  async function untilFound(markdown: string, word: string) {
    const { id } = await submit(`${markdown}\n${word}`);
    while ((await search(word)).items.length === 0) await sleep(5);
    return id;
  }
  await inBulk(SUBMITTED - 1, (index) => submit(`${planOf(words(4), 2_000)}\n${index % 20 ? "" : "seldom"}`));
  const id = await untilFound(planOf(words(4), 2_000), "last");
  await server.kill("SIGTERM");
  await runSql(server, MULTIPLY);
  await server.start();

  const common = words(1);
  const searches = {
    "one letter": () => search("a"),
    "a word in every plan": () => search("verif"),
    "a word in 5% of them": () => search("seldom"),
    "a word in one": () => search(`w${id}499`),
    "common words and a rare one": () => search(`${common} verif w${id}499`),
    "a word in every plan, with a filter that none meets": () => search("verif", { state: "rejected" }),
  };
  for (const [name, run] of Object.entries(searches)) {
    bench.report({ name: `Search of 100,000 reviews of 2 kB: ${name}`, value: await medianTime(run, { samples: 9 }) });
  }

  const { projectId } = team;
  const audit = (filter = {}) => medianTime(() => api.audit.list.query({ projectId, ...filter }), { samples: 9 });
  bench.report({ name: "Audit log of 100,000 events: first page", value: await audit() });
  bench.report({ name: "… with a filter that none meets", value: await audit({ type: "none" }) });
  const exporting = await timed(async () => {
    const { body } = await fetch(`${server.url}/api/audit/export.csv?projectId=${projectId}`, { headers });
    await body.pipeTo(new WritableStream());
  });
  bench.report({ name: "… exported as CSV", value: exporting });

  const large = planOf("Large", 10_000).repeat(190);
  bench.report({
    name: "A 2 MB plan, from submitting until it is found",
    value: await timed(() => untilFound(large, "finally")),
  });
}) satisfies Row;
