// `migration.mjs NAME` writes the SQL that takes the existing migrations to prisma/schema.prisma.
// With no name it only checks, and fails if the two have drifted apart.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as glue from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";

const FOLDER = "prisma/migrations";
const SCHEMA = "prisma/schema.prisma";

// Prisma's own migration engine is a download; this WebAssembly build of it comes from the registry.
async function loadEngine() {
  const file = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg"));
  const { instance } = await WebAssembly.instantiate(readFileSync(file), { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  return glue.SchemaEngine;
}

async function missingSql() {
  const database = await PGlite.create();
  for (const file of readdirSync(FOLDER).sort()) await database.exec(readFileSync(`${FOLDER}/${file}`, "utf8"));
  const content = readFileSync(SCHEMA, "utf8");
  const files = [{ path: SCHEMA, content }];
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database));
  const engine = await (await loadEngine()).new({ datamodels: [[SCHEMA, content]] }, () => {}, adapter);
  const { stdout, exitCode } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  await database.close();
  return exitCode === 0 ? null : stdout;
}

const name = process.argv[2];
const sql = await missingSql();
if (!sql) {
  console.log("The migrations match the schema.");
} else if (name) {
  const file = `${FOLDER}/${Date.now()}_${name}.sql`;
  writeFileSync(file, `${sql.trim()}\n`);
  console.log(`Wrote ${file}`);
} else {
  console.error(`The migrations lack this. Run "npm run migration -- NAME".\n\n${sql}`);
  process.exitCode = 1;
}
