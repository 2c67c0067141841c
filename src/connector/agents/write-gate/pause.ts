import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { readStored, storedIn, writeStored } from "@/connector/platform/files";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { machineOf } from "@/connector/repositories/machine";
import { type Bypass, bypassField } from "@/lib/identity/projects/bypass";

const pauseFile = ({ folder }: CheckoutConfig) => join(folder, "pause.json");
const outbox = ({ folder }: CheckoutConfig) => join(folder, "bypasses");

export function activePause(config: CheckoutConfig): Bypass | null {
  const pause = readStored<Bypass>(pauseFile(config));
  return pause && Date.now() < Date.parse(pause.until) ? pause : null;
}

const queue = (config: CheckoutConfig, bypass: Bypass) =>
  writeStored(join(outbox(config), `${Date.now()}-${randomUUID()}.json`), bypass);

/** Queues the audit record first, so that no pause takes effect without one. */
export function pauseWriteGate(config: CheckoutConfig, reason: string, durationMs: number): Bypass {
  const now = Date.now();
  const { data: pause, error } = bypassField.safeParse({
    id: randomUUID(),
    reason,
    place: `${basename(config.setup.root)} on ${machineOf(config.folder).name}`,
    from: new Date(now).toISOString(),
    until: new Date(now + durationMs).toISOString(),
  });
  if (error) throw new Error(`Give another reason. ${error.issues[0]?.message}`);
  queue(config, pause);
  writeStored(pauseFile(config), pause);
  return pause;
}

/** Returns whether the write gate was paused. */
export function resumeWriteGate(config: CheckoutConfig): boolean {
  const pause = activePause(config);
  rmSync(pauseFile(config), { force: true });
  if (pause) queue(config, { ...pause, resumedAt: new Date().toISOString() });
  return pause !== null;
}

/** Sends queued pauses to the server, oldest first. Returns false if some could not be sent. */
export async function reportPauses(config: CheckoutConfig): Promise<boolean> {
  try {
    for (const { file, value } of storedIn<Bypass>(outbox(config))) {
      await createClient(config.connection).gate.recordBypass.mutate(value, { signal: AbortSignal.timeout(3_000) });
      rmSync(file, { force: true });
    }
    return true;
  } catch {
    return false;
  }
}
