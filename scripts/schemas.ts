// Writes schemas/ from the zod schemas. A test fails while the two differ.
import { mkdirSync, writeFileSync } from "node:fs";
import { JSON_SCHEMAS } from "../src/lib/state-files/json-schemas";

mkdirSync("schemas", { recursive: true });
for (const [name, schema] of Object.entries(JSON_SCHEMAS)) {
  writeFileSync(`schemas/${name}`, `${JSON.stringify(schema, null, 2)}\n`);
}
