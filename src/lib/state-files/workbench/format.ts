import { isBlank } from "@/lib/platform/fields";
import { listIn, objectIn, textIn } from "@/lib/platform/loose";
import type { StateFault } from "../faults";
import { type Format, schemaFaults } from "../format";
import { itemsOf, wrapped } from "./board";
import type { VersionedSchema } from "./project-schema";
import { BUILT_IN_SCHEMAS, type WorkbenchFile } from "./schema";

const MAX_FAULTS = 50;

/** The first form of agent state had no version, and counts as 0. Null if what it names is no version. */
export function versionOf(file: WorkbenchFile, value: unknown): number | null {
  const { schema_version: named = 0 } = file === "task_board" ? wrapped(value) : objectIn(value);
  return Number.isSafeInteger(named) && Number(named) >= 0 ? Number(named) : null;
}

function versionFault(found: number | null, known: number) {
  if (found === null) return `This must be a whole number without quotation marks, such as ${known}.`;
  if (found > known) return `This version is not known. The schema is at version ${known}.`;
  return `This is ${found ? "an earlier version" : "missing"}. Run \`countersign state migrate\` to reach version ${known}.`;
}

function boardFaults(board: unknown): StateFault[] {
  const faults: StateFault[] = [];
  const ids = new Set<unknown>();
  for (const [index, { id, status, acceptance }] of itemsOf(board).entries()) {
    const fault = (field: string, message: string) => faults.push({ pointer: `/tasks/${index}/${field}`, message });
    if (ids.has(id)) fault("id", "An earlier task has this id.");
    ids.add(id);
    if (status === "done" && listIn(acceptance).map(textIn).every(isBlank)) {
      fault("acceptance", "A task cannot be done without an acceptance check.");
    }
    if (faults.length >= MAX_FAULTS) break;
  }
  return faults;
}

interface WorkbenchFormat extends Format {
  version: number;
}

export function workbenchFormat(file: WorkbenchFile, project?: VersionedSchema | null): WorkbenchFormat {
  const { version, schema } = project ?? { version: 1, schema: BUILT_IN_SCHEMAS[file] };
  const isBoard = file === "task_board";
  return {
    name: isBoard ? "workbench-board" : "workbench-state",
    version,
    content: "all",
    check({ value }) {
      const isBare = isBoard && Array.isArray(value);
      if (!isBare && objectIn(value) !== value) return [{ pointer: "", message: "This must be a JSON object." }];
      const found = versionOf(file, value);
      if (found !== version) return [{ pointer: "/schema_version", message: versionFault(found, version) }];
      const malformed = schemaFaults(schema, isBare ? wrapped(value) : value);
      const faults = malformed.length === 0 && isBoard ? boardFaults(value) : malformed;
      return isBare ? faults.map((fault) => ({ ...fault, pointer: fault.pointer.replace(/^\/tasks/, "") })) : faults;
    },
  };
}
