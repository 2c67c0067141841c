import { stringify } from "csv-stringify/sync";
import { type AuditEntry, summaryOf } from "@/lib/activity/audit/entry";

type Batches = AsyncIterable<AuditEntry[]>;

const COLUMNS: Record<string, (entry: AuditEntry) => unknown> = {
  position: ({ position }) => position,
  time: ({ at }) => at,
  person: ({ person }) => person,
  person_id: ({ actor }) => actor.userId,
  acted_as: ({ actor }) => (actor.kind === "member" ? "person" : actor.kind),
  agent: ({ agent }) => agent,
  type: ({ data }) => data.type,
  subject: ({ subject }) => subject?.label,
  subject_id: ({ subject }) => subject?.id,
  summary: summaryOf,
  data: ({ data }) => JSON.stringify(data),
  hash: ({ hash }) => hash,
  version: ({ subject }) => subject?.version,
};

const CSV = { escape_formulas: true, quoted_string: true, record_delimiter: "windows" } as const;

async function* asCsv(batches: Batches) {
  // Without the byte order mark, Excel reads UTF-8 as the local code page.
  yield stringify([Object.keys(COLUMNS)], { ...CSV, bom: true });
  const cells = Object.values(COLUMNS);
  for await (const entries of batches) {
    yield stringify(
      entries.map((entry) => cells.map((cell) => cell(entry))),
      CSV,
    );
  }
}

/** One array, with an entry on each line. */
async function* asJson(batches: Batches) {
  let separator = "\n";
  yield "[";
  for await (const entries of batches) {
    if (entries.length === 0) continue;
    const lines = entries.map((entry) => {
      const { before: _before, after: _after, ...fields } = entry;
      return JSON.stringify({ ...fields, summary: summaryOf(entry) });
    });
    yield separator + lines.join(",\n");
    separator = ",\n";
  }
  yield "\n]\n";
}

export const FORMATS = {
  csv: { type: "text/csv; charset=utf-8", write: asCsv },
  json: { type: "application/json", write: asJson },
};
