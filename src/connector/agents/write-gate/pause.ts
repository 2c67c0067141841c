import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { readStored, storedIn, writeStored } from "@/connector/platform/files";
import { createClient } from "@/connector/repositories/client";
import { machineOf } from "@/connector/repositories/machine";
import type { Site } from "@/connector/repositories/setup";
import { type Bypass, bypassField } from "@/lib/identity/projects/bypass";

const pauseFile = ({ folder }: Site) => join(folder, "pause.json");
const outbox = ({ folder }: Site) => join(folder, "bypasses");

export function activePause(site: Site): Bypass | null {
  const pause = readStored<Bypass>(pauseFile(site));
  return pause && Date.now() < Date.parse(pause.until) ? pause : null;
}

const queue = (site: Site, bypass: Bypass) =>
  writeStored(join(outbox(site), `${Date.now()}-${randomUUID()}.json`), bypass);

/** Queues the audit record first, so that no pause takes effect without one. */
export function pauseGate(site: Site, reason: string, durationMs: number): Bypass {
  const now = Date.now();
  const { data: pause, error } = bypassField.safeParse({
    id: randomUUID(),
    reason,
    place: `${basename(site.setup.root)} on ${machineOf(site.folder).name}`,
    from: new Date(now).toISOString(),
    until: new Date(now + durationMs).toISOString(),
  });
  if (error) throw new Error(`Give another reason. ${error.issues[0]?.message}`);
  queue(site, pause);
  writeStored(pauseFile(site), pause);
  return pause;
}

/** Returns whether the write gate was paused. */
export function resumeGate(site: Site): boolean {
  const pause = activePause(site);
  rmSync(pauseFile(site), { force: true });
  if (pause) queue(site, { ...pause, resumedAt: new Date().toISOString() });
  return pause !== null;
}

/** Sends queued pauses to the server, oldest first. Returns false if some could not be sent. */
export async function reportPauses(site: Site): Promise<boolean> {
  try {
    for (const { file, value } of storedIn<Bypass>(outbox(site))) {
      await createClient(site.connection).gate.recordBypass.mutate(value, { signal: AbortSignal.timeout(3_000) });
      rmSync(file, { force: true });
    }
    return true;
  } catch {
    return false;
  }
}
