import { lockDataFolder, missingSecret, storedSecretOf } from "@/server/platform/data-folder";
import { embeddedFolder, requireOpenable } from "@/server/platform/db/embedded-folder";
import { explainError } from "@/server/platform/db/faults";
import { openDatabase } from "@/server/platform/db/open";
import { log } from "@/server/platform/log";
import { networkUrlsOf } from "@/server/platform/network";
import { readSettings, type ServerFlags, type Settings } from "@/server/platform/settings";

/** Node's default handler would print the whole error, including any private data that it quotes. */
function crash(error: unknown) {
  log.fatal({ err: error }, "Countersign has stopped on an unexpected error.");
  process.exit(2);
}

/** Nothing can be served without the database, and a new start recovers it from its write-ahead log. */
function exitWith({ message }: Error) {
  log.fatal(message);
  process.exit(2);
}

export function start(flags: ServerFlags) {
  const settings = readSettings(flags);
  log.level = settings.logLevel;
  return startWith(settings).catch((error) => Promise.reject(explainError(error, settings)));
}

async function startWith(settings: Settings) {
  // Checked before taking the lock, which writes to the folder.
  if (!settings.databaseUrl) requireOpenable(embeddedFolder(settings));
  const lock = await lockDataFolder(settings, "Stop it, or choose another --data-dir.");
  const hadSecret = storedSecretOf(settings) !== undefined;
  // The database starts in its own thread while this one loads the rest of the server.
  const starting = Promise.all([openDatabase(settings), import("./serve")]).then(async ([connection, { serve }]) => {
    void connection.stopped?.then(exitWith);
    const isInUse = (await connection.pool.query('SELECT FROM "User" LIMIT 1')).rowCount === 1;
    return { connection, isInUse, ...(await serve(settings, connection)) };
  });
  const answering = import("./operator/operate");
  lock?.on("connection", async (socket) =>
    (await answering).answerOperator(socket, settings, async () => (await starting).app),
  );

  const { connection, isInUse, app, setupLink, stop } = await starting;
  process.on("uncaughtException", crash);
  return {
    url: app.url,
    database: connection.name,
    warning: !hadSecret && isInUse ? missingSecret(settings) : null,
    networkUrls: networkUrlsOf(settings, app.url),
    setupLink,
    async stop() {
      log.info("Stopping.");
      await stop();
      await connection.close();
      lock?.close();
      log.info("Stopped.");
    },
  };
}
