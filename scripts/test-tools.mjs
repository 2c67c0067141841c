// Outside programs that tests and benchmarks run. They are large or proprietary, so they are not dependencies:
// each is installed on first use into the user's cache folder.
// Usage: test-tools.mjs NAME... installs them ahead of time and prints their paths.
import { execSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";

const { platform, arch } = process;
const exe = platform === "win32" ? ".exe" : "";

// Install scripts stay off, so `binary` is a file that works without them.
const TOOLS = {
  claude: {
    name: "@anthropic-ai/claude-code",
    version: "2.1.358",
    binary: `@anthropic-ai/claude-code-${platform}-${arch}/claude${exe}`,
  },
  codex: { name: "@openai/codex", version: "0.177.4", binary: "@openai/codex/bin/codex.js" },
  opencode: {
    name: "opencode-ai",
    version: "1.19.5",
    binary: `opencode-${platform.replace("win32", "windows")}-${arch}/bin/opencode${exe}`,
  },
  gemini: { name: "@google/gemini-cli", version: "0.72.0", binary: "@google/gemini-cli/bundle/gemini.js" },
  copilot: { name: "@github/copilot", version: "1.0.102", binary: `@github/copilot-${platform}-${arch}/copilot${exe}` },
  // Not a program, but GitHub's description of its API.
  github: { name: "@octokit/openapi", version: "24.0.0", binary: "@octokit/openapi/generated/api.github.com.json" },
  backlog: {
    name: "backlog.md",
    version: "1.52.0",
    binary: `backlog.md-${platform.replace("win32", "windows")}-${arch}/backlog${exe}`,
  },
};

const cache = envPaths("countersign-test-tools", { suffix: "" }).cache;

/** The absolute path of a pinned tool's executable, installing it if need be. */
export function toolPath(tool) {
  if (!Object.hasOwn(TOOLS, tool)) throw new Error(`Unknown tool "${tool}". Known: ${Object.keys(TOOLS).join(", ")}.`);
  const folder = join(cache, `${tool}-${TOOLS[tool].version}`);
  if (!existsSync(folder)) install(TOOLS[tool], folder);
  return join(folder, "node_modules", TOOLS[tool].binary);
}

/** The folder appears whole or not at all, so parallel test files and interrupted installs are safe. */
function install({ name, version, binary }, folder) {
  mkdirSync(cache, { recursive: true });
  const staging = mkdtempSync(`${folder}-staging-`);
  try {
    writeFileSync(join(staging, "package.json"), JSON.stringify({ dependencies: { [name]: version } }));
    execSync("npm install --prefix . --ignore-scripts --no-audit --no-fund", { cwd: staging, stdio: ["ignore", 2, 2] });
    if (!existsSync(join(staging, "node_modules", binary))) throw new Error(`${name} did not install ${binary}.`);
    renameSync(staging, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

const FROM_CONDA = {
  // Releases of git that differ from Debian's: one with reftables and hooks in its configuration, and Ubuntu 22.04's.
  "new-git": "git=2.56.0",
  "old-git": "git=2.34.1",
  // Debian 12 has Firefox, but not its driver.
  geckodriver: "geckodriver=0.37.1",
};

/** The folder to put on the PATH for that program. It comes from conda-forge, so this is null without micromamba. */
export function condaFolder(name) {
  const folder = join(cache, FROM_CONDA[name].replace("=", "-"));
  // A conda folder cannot be moved into place, so a file says that it is whole.
  const whole = join(folder, "installed");
  if (!existsSync(whole) && platform !== "win32") {
    rmSync(folder, { recursive: true, force: true });
    const args = ["create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", FROM_CONDA[name]];
    if (spawnSync("micromamba", args, { stdio: ["ignore", 2, 2] }).status === 0) writeFileSync(whole, "");
  }
  return existsSync(whole) ? join(folder, "bin") : null;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const tool of process.argv.slice(2))
    console.log(Object.hasOwn(FROM_CONDA, tool) ? (condaFolder(tool) ?? `${tool} needs micromamba.`) : toolPath(tool));
}
