// One process at a time can open the embedded database, so a command hands its operation to the one that has it.
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { json } from "node:stream/consumers";
import { storedSecretOf } from "../data-folder";
import { createClient } from "../db/client";
import { lockFolder } from "../db/folder-lock";
import { embeddedFolder, openDatabase } from "../db/open";
import { upgradeProjections } from "../events/projections";
import { type Settings, urlOf } from "../settings";
import { OPERATIONS, type OperationName, type Workplace } from "./operations";

type Input<Name extends OperationName> = Parameters<(typeof OPERATIONS)[Name]>[1];
type Output<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;
type Request = { name: OperationName; input: unknown };

const run = (workplace: Workplace, { name, input }: Request) => OPERATIONS[name](workplace, input as never);

/** Unlike plain iteration, this leaves the socket open for the answer. */
const readJson = (socket: Socket) => json(socket.iterator({ destroyOnReturn: false }));

export async function answerOperator(socket: Socket, workplace: () => Promise<Workplace>) {
  try {
    const request = (await readJson(socket)) as Request;
    socket.end(JSON.stringify({ result: await run(await workplace(), request) }));
  } catch (error) {
    socket.end(JSON.stringify({ error: (error as Error).message }));
  }
}

async function askHolder(holder: Socket, request: Request) {
  holder.end(JSON.stringify(request));
  const { result, error } = (await json(holder).catch(() => ({
    error: "The data folder's holder gave no answer. Try again.",
  }))) as {
    result?: unknown;
    error?: string;
  };
  if (error) throw new Error(error);
  return result;
}

export async function operate<Name extends OperationName>(
  settings: Settings,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  if (!settings.databaseUrl && !existsSync(embeddedFolder(settings))) {
    throw new Error(`There is no database in ${settings.dataDir}. Give the server's --data-dir or DATABASE_URL.`);
  }
  const folder = settings.databaseUrl ? undefined : await lockFolder(settings.dataDir);
  if (folder && "holder" in folder) return (await askHolder(folder.holder, { name, input })) as Output<Name>;
  folder?.lock.on("connection", (socket) => socket.destroy());
  // A backup is the way back from an upgrade, so taking one must not be what performs it.
  const migrates = name !== "backup";
  const connection = await openDatabase(settings, { migrates });
  try {
    const workplace = { db: createClient(connection), url: urlOf(settings), secret: storedSecretOf(settings) };
    if (migrates) await upgradeProjections(workplace.db);
    return (await run(workplace, { name, input })) as Output<Name>;
  } finally {
    await connection.close();
    folder?.lock.close();
  }
}
