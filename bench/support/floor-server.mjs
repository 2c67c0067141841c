// The least that a live update can cost: one durable insert and one socket.io emit.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Server } from "socket.io";
import { connectEmbedded } from "../../src/server/platform/db/embedded.ts";
import { connectPostgres } from "../../src/server/platform/db/postgres.ts";

const PAGE = `<p id="text">Ready</p><script src="/socket.io/socket.io.js"></script>
<script>io({ transports: ["websocket"] }).on("change", (value) => { text.textContent = value; });</script>`;

const { DATABASE_URL, PORT, FOLDER } = process.env;
const { pool } = await (DATABASE_URL
  ? connectPostgres(DATABASE_URL)
  : connectEmbedded(FOLDER, "./dist/embedded-worker.js"));
await pool.query("CREATE TABLE floor (value text)");

const server = createServer(async (request, response) => {
  if (request.method !== "POST") return response.setHeader("content-type", "text/html").end(PAGE);
  const value = await text(request);
  await pool.query("INSERT INTO floor VALUES ($1)", [value]);
  io.emit("change", value);
  response.end();
});
const io = new Server(server);
server.listen(PORT, "127.0.0.1", () => console.log("ready"));
