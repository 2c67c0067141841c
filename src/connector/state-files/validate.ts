import { kindOf, type StateKind } from "@/lib/state-files/detect";
import { faultsOf, type StateFault } from "@/lib/state-files/faults";
import { allFaults, type Format } from "@/lib/state-files/format";
import { readStateText } from "@/lib/state-files/text";

interface Verdict {
  valid: boolean;
  /** Null if the format is not recognised. */
  format: string | null;
  findings: StateFault[];
}

const UNKNOWN = { pointer: "", message: "This is not a Dev Flow, workbench or interview file." };

// Each is loaded on demand, since building its schema is a good part of the whole command's time.
async function formatFor(kind: StateKind, folder: string | null): Promise<Format> {
  if (kind === "dev_flow") return (await import("@/lib/state-files/devflow/format")).DEV_FLOW;
  if (kind === "interview") return (await import("@/lib/state-files/devctl/format")).INTERVIEW;
  return (await import("./workbench/files")).formatIn(folder, kind);
}

/** A workbench file is held to the schema in `folder`'s schemas/, if there is one. */
export async function validateText(read: () => Promise<string>, folder: string | null): Promise<Verdict> {
  let format: Format | null = null;
  try {
    const document = readStateText(await read());
    const kind = kindOf(document.value);
    format = kind && (await formatFor(kind, folder));
    const findings = format ? allFaults(format, document) : [UNKNOWN];
    return { valid: findings.length === 0, format: format?.name ?? null, findings };
  } catch (error) {
    return { valid: false, format: format?.name ?? null, findings: faultsOf(error) };
  }
}
