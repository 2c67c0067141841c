// Installs the package as a user would, outside the checkout, and takes a plan through review on each copy.
// Usage: check-install.mjs [tarball] [git]. With no argument it checks both. "git" installs the last commit.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const exec = promisify(execFile);
const OWNER = { email: "owner@example.com", password: "owner-password" };
/** Under root, the installed program runs as nobody, who cannot write to the installation. */
const USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

const npm = (cwd, ...args) => exec("npm", [...args, "--no-audit", "--no-fund", "--prefer-offline"], { cwd });

/** Each gives the folder that the package is in, and its command. */
const INSTALLS = {
  async tarball(folder) {
    await npm(".", "pack", "--pack-destination", folder);
    await npm(folder, "install", "--global", "--prefix", folder, "--ignore-scripts", `./${readdirSync(folder)[0]}`);
    return { root: join(folder, "lib/node_modules/countersign"), bin: join(folder, "bin/countersign") };
  },
  async git(folder) {
    await npm(folder, "install", "--prefix", folder, `git+${pathToFileURL(process.cwd())}`);
    return { root: join(folder, "node_modules/countersign"), bin: join(folder, "node_modules/.bin/countersign") };
  },
};

/** Calls the server as the owner's browser does. */
async function signIn(url) {
  const headers = { "content-type": "application/json" };
  async function request(path, input) {
    const response = await fetch(url + path, {
      headers,
      ...(input && { method: "POST", body: JSON.stringify(input) }),
    });
    assert.equal(response.status, 200, path);
    return response;
  }
  headers.cookie = (await request("/api/auth/sign-in/email", OWNER)).headers.getSetCookie()[0].split(";")[0];
  return {
    read: async (path) => (await request(path)).text(),
    call: async (name, input) => (await (await request(`/api/trpc/${name}`, input)).json()).result.data,
  };
}

async function review(url, bin, options) {
  const { read, call } = await signIn(url);
  const { id: projectId } = await call("project.create", { name: "Storefront" });
  const { token } = await call("token.create", { projectId, name: "Laptop" });
  const asAgent = { ...options, env: { ...options.env, COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token } };
  const cli = async (...args) => (await exec(bin, args, asAgent)).stdout;
  await exec("git", ["init"], options);
  await cli("connect");
  try {
    writeFileSync(join(options.cwd, "plan.md"), "# Add a search box\n");
    const { id, digest } = JSON.parse(await cli("plan", "submit", "plan.md", "--json"));
    const page = await read(`/reviews/${id}`);
    assert.match(page, /Add a search box/);
    for (const path of [page.match(/\/_next\/static\/[^"]+\.js/)[0], "/sw.js", "/diagrams/diagram-worker.js"])
      await read(path);
    await read("/client/countersign-0.0.0.tgz");
    const [outcome] = await Promise.all([
      cli("plan", "wait", id, "--json"),
      call("review.decide", { id, digest, decision: "approved" }),
    ]);
    assert.equal(JSON.parse(outcome).state, "approved");
    await cli("verify");
  } finally {
    await cli("disconnect");
  }
}

async function serveAndReview(bin, home) {
  const cwd = join(home, "repository");
  for (const folder of [home, cwd]) {
    mkdirSync(folder);
    if (USER.uid) chownSync(folder, USER.uid, USER.gid);
  }
  const options = { ...USER, cwd, env: { PATH: process.env.PATH, HOME: home } };
  const settings = {
    COUNTERSIGN_ADMIN_EMAIL: OWNER.email,
    COUNTERSIGN_ADMIN_PASSWORD: OWNER.password,
    COUNTERSIGN_LOG_LEVEL: "warn",
  };
  const env = { ...options.env, ...settings };
  const server = spawn(bin, ["serve", "--port", "0"], { ...options, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  try {
    const { value: ready = "" } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    assert.match(ready, /is ready at/);
    await review(ready.match(/http\S+/)[0], bin, options);
  } finally {
    server.kill();
  }
  assert.deepEqual(await exited, [0, null]);
}

/** What is read or loaded only later, or only by some commands. */
async function requireWhole(root) {
  for (const path of ["harness", "schemas", "dist/THIRD-PARTY-LICENSES.txt", "out/THIRD-PARTY-LICENSES.txt"]) {
    assert.ok(existsSync(join(root, path)), `${path} is not in the package.`);
  }
  // Bundling the installed code again fails on any import that the installation cannot meet.
  const { build } = await import("esbuild");
  const entryPoints = [join(root, "dist/*.js"), join(root, "dist/*.cjs")];
  await build({
    entryPoints,
    outdir: root,
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    // The proxy agents load it only with their `negotiate` option, which Countersign does not set.
    external: ["kerberos"],
    logLevel: "error",
  });
}

async function check(name) {
  const folder = mkdtempSync(join(tmpdir(), "countersign-install-"));
  chmodSync(folder, 0o755);
  try {
    const { root, bin } = await INSTALLS[name](folder);
    await requireWhole(root);
    await serveAndReview(bin, join(folder, "home"));
    console.log(`${name}: a plan was submitted, approved and delivered (${Math.round(process.uptime())} s).`);
  } catch (error) {
    console.error(`${name}:`, error);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

await Promise.all((process.argv.length > 2 ? process.argv.slice(2) : Object.keys(INSTALLS)).map(check));
