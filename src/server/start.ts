import { lockDataFolder } from "./data-folder";
import { openDatabase } from "./db/open";
import { log } from "./log";
import { networkUrlsOf } from "./network";
import { readSettings, type ServerFlags } from "./settings";

/** Node would print the error whole, with whatever it quotes. */
function crash(error: unknown) {
  log.fatal({ err: error }, "Countersign has stopped on an unexpected error.");
  process.exit(2);
}

export const loadServe = () => import("./serve");

export async function start(flags: ServerFlags) {
  const settings = readSettings(flags);
  log.level = settings.logLevel;
  const lock = await lockDataFolder(settings, "Stop it, or choose another --data-dir.");
  // The database starts in its own thread while this one loads the rest of the server.
  const starting = Promise.all([openDatabase(settings), loadServe()]).then(async ([connection, { serve }]) => ({
    connection,
    ...(await serve(settings, connection)),
  }));
  const answering = import("./operator/operate");
  lock?.on("connection", async (socket) => (await answering).answerOperator(socket, async () => (await starting).app));

  const { connection, app, setupLink, stop } = await starting;
  process.on("uncaughtException", crash);
  return {
    url: app.url,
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
