// The client that a server offers is dist/ without the files listed here.
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";

/** The client's MCP server uses the server's tools. */
const isOfServer = ({ entryPoint = "" }) => /^src\/server\/(?!app\/mcp\/)/.test(entryPoint);

/** `entryPoints` are the programs' own, by name. A file is the client's if a path to it avoids the server's entries. */
export function writeServerOnly(outdir, { outputs }, entryPoints) {
  const ofClient = new Set();
  function visit(file) {
    if (ofClient.has(file) || !outputs[file] || isOfServer(outputs[file])) return;
    ofClient.add(file);
    for (const { path } of outputs[file].imports) visit(path);
  }
  const files = Object.keys(outputs);
  for (const file of files) if (Object.values(entryPoints).includes(outputs[file].entryPoint)) visit(file);
  const names = files.filter((file) => !ofClient.has(file)).map((file) => basename(file));
  writeFileSync(join(outdir, "server-only.json"), JSON.stringify(names.sort()));
}
