import { lockFolder } from "./db/folder-lock";
import { openDatabase } from "./db/open";
import { networkUrlsOf } from "./network";
import { makeDataFolder, type Settings } from "./settings";

async function lockDataFolder(settings: Settings) {
  makeDataFolder(settings);
  const folder = await lockFolder(settings.dataDir);
  if ("lock" in folder) return folder.lock;
  folder.holder.destroy();
  throw new Error(`Another Countersign is using ${settings.dataDir}. Stop it, or choose another --data-dir.`);
}

export async function start(settings: Settings) {
  const lock = settings.databaseUrl ? undefined : await lockDataFolder(settings);
  // The database starts in its own thread while this one loads the rest of the server.
  const starting = Promise.all([openDatabase(settings), import("./serve")]).then(async ([connection, { serve }]) => ({
    connection,
    ...(await serve(settings, connection)),
  }));
  const answering = import("./operator/operate");
  lock?.on("connection", async (socket) => (await answering).answerOperator(socket, async () => (await starting).app));

  const { connection, app, setupLink, stop } = await starting;
  return {
    url: app.url,
    networkUrls: networkUrlsOf(settings, app.url),
    setupLink,
    async stop() {
      await stop();
      await connection.close();
      lock?.close();
    },
  };
}
