// What the migrations have made, read from the database's own catalogue so that no list has to be kept up to date.
import { knownMigrations, sqlOfMigration } from "@/server/platform/db/migrate";

export interface SchemaObject {
  kind: "TABLE" | "FUNCTION" | "TYPE";
  name: string;
  /** The tables that its foreign keys point to. */
  parents: string[];
}

export const SCHEMA_OBJECTS = `
  WITH here AS (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
  SELECT 'TABLE' AS kind, relname::text AS name, ARRAY(
      SELECT parent.relname::text FROM pg_constraint JOIN pg_class parent ON parent.oid = confrelid WHERE conrelid = own.oid
    ) AS parents
    FROM pg_class own WHERE relkind = 'r' AND relnamespace IN (TABLE here)
  UNION ALL SELECT 'FUNCTION', proname::text, '{}' FROM pg_proc WHERE pronamespace IN (TABLE here)
  UNION ALL SELECT 'TYPE', typname::text, '{}' FROM pg_type WHERE typtype = 'e' AND typnamespace IN (TABLE here)
  ORDER BY name`;

/** Leaves out what another program or an extension keeps in the same schema. */
export function ownObjects(objects: SchemaObject[]) {
  const sql = knownMigrations().map(sqlOfMigration).join("\n");
  const made = new Set([...sql.matchAll(/(?:TABLE|FUNCTION|TYPE|RENAME TO) "?(\w+)/g)].map(([, name]) => name));
  return objects.filter(({ name }) => made.has(name));
}

/** Each table comes after those that it refers to. */
export function tablesInOrder(objects: SchemaObject[]): string[] {
  const tables = new Map(objects.filter(({ kind }) => kind === "TABLE").map(({ name, parents }) => [name, parents]));
  const ordered: string[] = [];
  function visit(name: string) {
    const parents = tables.get(name);
    if (!parents) return;
    tables.delete(name);
    parents.forEach(visit);
    ordered.push(name);
  }
  for (const name of tables.keys()) visit(name);
  return ordered;
}
