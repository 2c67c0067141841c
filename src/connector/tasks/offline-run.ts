// Inside an agent's sandbox, `task assure` cannot reach the server. The MCP server, which is outside, fetches the
// commands and records the results. It never runs them, since its tools are allowed without a prompt. The commands
// travel in the state folder, which the sandbox can read but not write, and the results come back in a receipt.
import { createHmac, hash, randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readStored, writeStored } from "@/connector/platform/files";
import type { Checkout } from "@/connector/repositories/checkout";
import { stateFolderOf } from "@/connector/repositories/connection";
import type { AcceptanceCommand } from "@/lib/tasks/acceptance";
import type { RunResult } from "@/lib/tasks/task";

export interface Assignment {
  id: string;
  revision: number;
  commands: AcceptanceCommand[];
}

/** The key signs the receipt. That stops an agent that miscopies or makes one up, not one that reads the key. */
type Prepared = Assignment & { key: string };

export interface Run {
  commit: string;
  results: RunResult[];
}

const fileOf = (checkout: Checkout) =>
  join(stateFolderOf(checkout), "offline-runs", `${hash("sha256", checkout.worktree).slice(0, 16)}.json`);

/** A worktree has one at a time. */
export const prepareRun = (checkout: Checkout, assignment: Assignment) =>
  writeStored(fileOf(checkout), { ...assignment, key: randomUUID() });

export const forgetRun = (checkout: Checkout) => rmSync(fileOf(checkout), { force: true });

export function preparedRun(checkout: Checkout, id?: string): Prepared {
  const prepared = readStored<Prepared>(fileOf(checkout));
  if (prepared && (!id || prepared.id === id)) return prepared;
  throw new Error(
    `No acceptance commands have been fetched for ${id ? `task ${id} in ` : ""}${checkout.worktree}. Call the MCP tool assure_task first, with that folder and no receipt.`,
  );
}

function signed({ key }: Prepared, text: string) {
  return `${text}:${createHmac("sha256", key).update(text).digest("hex").slice(0, 16)}`;
}

export function receiptOf(prepared: Prepared, { commit, results }: Run) {
  const outcomes = results.map(({ exitCode, durationMs }) => `${exitCode ?? "killed"}/${durationMs}`);
  return signed(prepared, `${commit}:${outcomes.join(",")}`);
}

export function runIn(prepared: Prepared, receipt: string): Run {
  const [commit = "", outcomes = ""] = receipt.split(":");
  if (receipt !== signed(prepared, `${commit}:${outcomes}`)) {
    throw new Error("This is not a receipt that `countersign task assure --offline` printed for these commands.");
  }
  const results = prepared.commands.map(({ command }, index) => {
    const [exitCode, durationMs] = outcomes.split(",")[index]?.split("/") ?? [];
    return { command, exitCode: exitCode === "killed" ? null : Number(exitCode), durationMs: Number(durationMs) };
  });
  return { commit, results };
}
