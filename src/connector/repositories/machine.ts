// A machine keeps its first name, because a host name can change with the network.
import { hostname } from "node:os";
import { join } from "node:path";
import { readStored, storeIfWritable } from "@/connector/platform/files";
import { createClient } from "./client";
import type { CheckoutConfig } from "./config";

interface Machine {
  name: string;
  /** Other host names under which an earlier release stored this checkout's work. */
  formerNames: string[];
}

const checkoutFile = (stateFolder: string) => join(stateFolder, "machine.json");
const sharedFile = (stateFolder: string) => join(stateFolder, "..", "..", "machine.json");

export const machineOf = (stateFolder: string): Machine =>
  readStored<Machine>(checkoutFile(stateFolder)) ??
  readStored<Machine>(sharedFile(stateFolder)) ?? { name: hostname(), formerNames: [] };

function saveMachine(stateFolder: string, machine: Machine) {
  storeIfWritable(checkoutFile(stateFolder), machine);
  if (!readStored(sharedFile(stateFolder))) storeIfWritable(sharedFile(stateFolder), { ...machine, formerNames: [] });
}

export const isNamed = (stateFolder: string) => readStored(checkoutFile(stateFolder)) !== null;

/** For a checkout that has not been connected before. */
export function nameMachine(stateFolder: string) {
  if (!isNamed(stateFolder)) saveMachine(stateFolder, machineOf(stateFolder));
}

/** Fetches the machine's name from the server, once, for a checkout that an earlier release connected. */
export async function recallMachineName({ folder, connection, setup }: CheckoutConfig, repository: string) {
  if (isNamed(folder)) return;
  const input = { machine: hostname(), path: setup.root, repository };
  saveMachine(
    folder,
    await createClient(connection).machine.findName.mutate(input, { signal: AbortSignal.timeout(5_000) }),
  );
}
