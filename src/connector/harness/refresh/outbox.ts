// Reports of what a session loaded or was told cannot be recreated, so they are queued on disk until they are sent.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { storedIn, writeStored } from "@/connector/platform/files";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { isOutage } from "@/connector/repositories/request";
import type { Inputs } from "@/server/app/api/router-type";

type Report = { loaded: Inputs["refresh"]["loaded"] } | { delivered: Inputs["refresh"]["delivered"] };

const SEND_MS = 5_000;
const folderOf = ({ folder }: CheckoutConfig) => join(folder, "unsent-refreshes");

/** Sends queued reports, oldest first, and stops if the server is unreachable. Sending one twice is harmless. */
export async function sendQueuedReports(config: CheckoutConfig) {
  const { refresh } = createClient(config.connection);
  for (const { file, value } of storedIn<Report>(folderOf(config))) {
    const options = { signal: AbortSignal.timeout(SEND_MS) };
    try {
      if ("loaded" in value) await refresh.loaded.mutate(value.loaded, options);
      else await refresh.delivered.mutate(value.delivered, options);
    } catch (error) {
      if (isOutage(error)) return;
    }
    rmSync(file, { force: true });
  }
}

export const queueReport = (config: CheckoutConfig, report: Report) =>
  writeStored(join(folderOf(config), `${Date.now()}-${randomUUID()}.json`), report);
