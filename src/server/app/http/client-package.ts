// The server offers its own client as an npm package, so that nobody needs a clone and the releases match.
import { readdir, readFile, stat } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { pack } from "tar-stream";
import { CLIENT_FILES, CLIENT_PACKAGE } from "@/lib/platform/client-package";
import { packagePath } from "@/server/platform/package-root";
import { bin, description, engines, license, type, version } from "../../../../package.json";

/** With no dependencies and no scripts, so that installing it fetches and runs nothing. */
const MANIFEST = JSON.stringify({ name: CLIENT_PACKAGE, version, description, license, type, engines, bin }, null, 2);

/** The build lists the parts of dist/ that only the server's commands load. */
const SERVER_ONLY = "dist/server-only.json";

/** The same for every file, so that all servers of a release send the same bytes. */
const MODIFIED = new Date("2000-01-01T00:00:00Z");

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(packagePath(path))).isDirectory()) return [path];
  const names = (await readdir(packagePath(path))).sort();
  return (await Promise.all(names.map((name) => filesAt(`${path}/${name}`)))).flat();
}

async function packClient() {
  const files = (await Promise.all(CLIENT_FILES.map(filesAt))).flat();
  // `npm run dev` writes no list.
  const serverOnly: string[] = files.includes(SERVER_ONLY)
    ? JSON.parse(await readFile(packagePath(SERVER_ONLY), "utf8"))
    : [];
  const leftOut = new Set([SERVER_ONLY, ...serverOnly.map((name) => `dist/${name}`)]);
  const archive = pack();
  for (const path of files.filter((file) => !leftOut.has(file))) {
    const content = path === "package.json" ? MANIFEST : await readFile(packagePath(path));
    const mode = path === bin.countersign ? 0o755 : 0o644;
    archive.entry({ name: `package/${path}`, mode, mtime: MODIFIED }, content);
  }
  archive.finalize();
  return promisify(gzip)(await buffer(archive));
}

let packed: Promise<Buffer> | undefined;

/** It is sent with "no-store", like every answer, because two builds of a clone can have the same release. */
export async function serveClientPackage(response: ServerResponse) {
  packed ??= packClient().catch((error) => {
    packed = undefined;
    throw error;
  });
  const bytes = await packed;
  response.writeHead(200, { "content-type": "application/gzip", "content-length": bytes.length }).end(bytes);
}
