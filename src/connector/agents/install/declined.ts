// The agents that the person has said no to, so that a later `connect` with nobody to ask leaves them alone.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readStored, writeStored } from "@/connector/platform/files";
import { configFolder } from "@/connector/repositories/connection";
import type { Make } from "@/lib/agents/makes";

const file = () => join(configFolder(), "declined.json");
const declined = () => readStored<Make[]>(file()) ?? [];

export const isDeclined = (make: Make) => declined().includes(make);

export function setDeclined(make: Make, isSo: boolean) {
  const makes = [...declined().filter((each) => each !== make), ...(isSo ? [make] : [])];
  if (makes.length > 0) writeStored(file(), makes);
  else rmSync(file(), { force: true });
}
