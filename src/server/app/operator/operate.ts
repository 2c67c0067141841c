// One process at a time can open the embedded database, so a command sends its operation to the process that holds the lock.

import type { Socket } from "node:net";
import { json } from "node:stream/consumers";
import { makeDataFolder, storedSecretOf } from "@/server/platform/data-folder";
import { createClient } from "@/server/platform/db/client";
import { embeddedFolder, holdsDatabase, requireOpenable } from "@/server/platform/db/embedded-folder";
import { explainError } from "@/server/platform/db/faults";
import { lockFolder } from "@/server/platform/db/folder-lock";
import { noDatabase, openDatabase } from "@/server/platform/db/open";
import { upgradeProjections } from "@/server/platform/events/projections";
import { type Settings, urlOf } from "@/server/platform/settings";
import { REGISTRY } from "../registry";
import { OPERATIONS, type OperationName, type OperatorContext } from "./operations";

type Input<Name extends OperationName> = Parameters<(typeof OPERATIONS)[Name]>[1];
type Output<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;
type Request = { name: OperationName; input: unknown };

const run = (context: OperatorContext, { name, input }: Request) => OPERATIONS[name](context, input as never);

/** Unlike plain iteration, this leaves the socket open for the answer. */
const readJson = (socket: Socket) => json(socket.iterator({ destroyOnReturn: false }));

export async function answerOperator(socket: Socket, settings: Settings, context: () => Promise<OperatorContext>) {
  try {
    const request = (await readJson(socket)) as Request;
    socket.end(JSON.stringify({ result: await run(await context(), request) }));
  } catch (error) {
    socket.end(JSON.stringify({ error: explainError(error, settings).message }));
  }
}

async function sendToHolder(holder: Socket, request: Request) {
  holder.end(JSON.stringify(request));
  const { result, error } = (await json(holder).catch(() => ({
    error: "The process that is using the data folder did not answer. Try again.",
  }))) as {
    result?: unknown;
    error?: string;
  };
  if (error) throw new Error(error);
  return result;
}

export const operate = <Name extends OperationName>(settings: Settings, name: Name, input: Input<Name>) =>
  runOrHandOver(settings, { name, input }).catch((error) => {
    throw explainError(error, settings);
  }) as Promise<Output<Name>>;

async function runOrHandOver(settings: Settings, request: Request) {
  if (!settings.databaseUrl) {
    if (!holdsDatabase(embeddedFolder(settings))) throw noDatabase(settings);
    requireOpenable(embeddedFolder(settings));
    makeDataFolder(settings);
  }
  const folder = settings.databaseUrl ? undefined : await lockFolder(settings.dataDir);
  if (folder && "holder" in folder) return sendToHolder(folder.holder, request);
  folder?.lock.on("connection", (socket) => socket.destroy());
  // A backup is the way back from an upgrade, so taking one must not run migrations.
  const migrates = request.name !== "backup";
  const connection = await openDatabase(settings, { migrates, creates: false });
  try {
    const context = { db: createClient(connection), url: urlOf(settings), secret: storedSecretOf(settings) };
    if (migrates) await upgradeProjections(context.db, REGISTRY);
    return await run(context, request);
  } finally {
    await connection.close();
    folder?.lock.close();
  }
}
