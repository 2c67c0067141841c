import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { type Checkout, findCheckout } from "@/connector/repositories/checkout";
import { Refusal } from "@/lib/platform/refusal";
import type { Format } from "@/lib/state-files/format";
import { itemsOf } from "@/lib/state-files/workbench/board";
import {
  allowsDone,
  MIGRATIONS_SCAFFOLD,
  projectSchemaOf,
  SEEDS,
  withDone,
} from "@/lib/state-files/workbench/scaffold";
import {
  MIGRATIONS_PATH,
  pathOf,
  schemaPathOf,
  WORKBENCH_FILES,
  type WorkbenchFile,
} from "@/lib/state-files/workbench/schema";
import { StateFile } from "../manager";
import { readDocument, requireNoLinks } from "../read";
import { findAcceptance } from "./acceptance";
import { formatIn, hasFile } from "./files";

const JSON_SCHEMA: Format = { name: "json-schema", content: "credentials", check: () => [] };

interface Write {
  path: string;
  outcome: "created" | "updated" | "kept";
  run?(): Promise<void>;
}

/** Validates now and writes later, so that any refusal comes before the first write. */
async function planned(file: StateFile, value: unknown): Promise<Write> {
  const base = readDocument(file.root, file.path);
  if ((await file.render(value, base)) === base?.text) return { path: file.path, outcome: "kept" };
  return { path: file.path, outcome: base ? "updated" : "created", run: () => file.commit(value, base) };
}

function schemaFor({ worktree, target }: Checkout, file: WorkbenchFile, given: string[], commands?: string[]) {
  const schema = readDocument(worktree, schemaPathOf(file))?.value ?? projectSchemaOf(file, target.repository);
  return file === "task_board" && commands && (given.length > 0 || !allowsDone(schema))
    ? withDone(schema, commands)
    : schema;
}

async function seedFor(root: string, file: WorkbenchFile): Promise<Write> {
  const path = pathOf(file);
  if (readDocument(root, path)) return { path, outcome: "kept" };
  const format = formatIn(root, file);
  return planned(new StateFile(root, path, format), { ...SEEDS[file], schema_version: format.version });
}

function scaffoldFor(root: string): Write {
  const file = join(root, MIGRATIONS_PATH);
  requireNoLinks(root, MIGRATIONS_PATH);
  if (hasFile(root, MIGRATIONS_PATH)) return { path: MIGRATIONS_PATH, outcome: "kept" };
  async function run() {
    mkdirSync(dirname(file), { recursive: true });
    await writeFileAtomic(file, MIGRATIONS_SCAFFOLD);
  }
  return { path: MIGRATIONS_PATH, outcome: "created", run };
}

/** Creates the missing files, and adds `done` to the board's schema if there is an acceptance command. */
export async function initWorkbench(given: string[]) {
  const checkout = findCheckout();
  if (!checkout) {
    throw new Refusal("invalid", "State files need version control, which keeps their history. Run `git init` first.");
  }
  const root = checkout.worktree;
  const acceptance = await findAcceptance(checkout, given);
  const schemaOf = (file: WorkbenchFile) => schemaFor(checkout, file, given, acceptance?.commands);
  const done = allowsDone(schemaOf("task_board"));
  const hasDoneTasks = itemsOf(readDocument(root, pathOf("task_board"))?.value).some(({ status }) => status === "done");
  if (hasDoneTasks && !done && !hasFile(root, schemaPathOf("task_board"))) {
    throw new Refusal(
      "invalid",
      "task_board.json has tasks that are done. Give their acceptance command with --acceptance.",
    );
  }

  const writes: Write[] = [];
  for (const file of WORKBENCH_FILES)
    writes.push(await planned(new StateFile(root, schemaPathOf(file), JSON_SCHEMA), schemaOf(file)));
  for (const file of WORKBENCH_FILES) writes.push(await seedFor(root, file));
  writes.push(scaffoldFor(root));
  for (const { run } of writes) await run?.();
  return { files: writes.map(({ path, outcome }) => ({ path, outcome })), acceptance, done };
}
