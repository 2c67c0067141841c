import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeEach, expect, test } from "vitest";
import { updateState, workbenchFile } from "../../../src/connector/state-files/workbench/files";
import { runCli, scratchFolder } from "../../support/server";
import { AGENT_STATE, jsonText } from "../../support/state";

const [root, tools] = [scratchFolder(), scratchFolder()];
const file = join(root, "agent_state.json");
const writer = join(tools, "writer.mjs");
const stored = () => JSON.parse(readFileSync(file, "utf8"));
buildSync({
  entryPoints: ["e2e/support/state-writer.ts"],
  outfile: writer,
  bundle: true,
  platform: "node",
  format: "esm",
  mainFields: ["module", "main"],
  banner: { js: 'import { createRequire as made } from "node:module"; const require = made(import.meta.url);' },
});

beforeEach(() => {
  rmSync(file, { force: true });
  writeFileSync(file, jsonText(AGENT_STATE));
});
afterAll(() => {
  for (const folder of [root, tools]) rmSync(folder, { recursive: true });
});

function startWriter(name: string, count: number) {
  const child = spawn(process.execPath, [writer, root, name, `${count}`], { stdio: ["ignore", "pipe", "inherit"] });
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  return { child, confirmed: once(child, "close").then(() => output.split("\n").filter(Boolean)) };
}

test("20 processes that make 50 updates each lose none", async () => {
  await Promise.all(Array.from({ length: 20 }, (_, index) => startWriter(`writer-${index}`, 50).confirmed));
  expect(new Set(stored().touched_files).size).toBe(1_000);
  expect(readdirSync(root)).toEqual(["agent_state.json"]);
});

test("a writer that is killed leaves a whole file, with all that it confirmed, and blocks nobody", async () => {
  const writers = Array.from({ length: 8 }, (_, index) => startWriter(`writer-${index}`, 1e9));
  await Promise.all(writers.map(({ child }) => once(child.stdout, "data")));
  for (const { child, confirmed } of writers) {
    await once(child.stdout, "data");
    child.kill("SIGKILL");
    const made = await confirmed;
    expect(stored().touched_files).toEqual(expect.arrayContaining(made));
  }
  await updateState(root, { set: { next_action: "Go on" } });
  expect([stored().next_action, readdirSync(root)]).toEqual(["Go on", ["agent_state.json"]]);
});

test.each([
  [
    "a holder that stalled until its lock was taken",
    async () => {
      const folder = join(root, ".agent_state.json.lock");
      utimesSync(join(folder, readdirSync(folder)[0]), 0, 0);
      await updateState(root, { set: { blockers: ["Theirs"] } });
    },
  ],
  ["a writer that an editor overtook", () => writeFileSync(file, jsonText({ ...AGENT_STATE, blockers: ["Theirs"] }))],
])("%s starts again", async (_name, interfere) => {
  let runs = 0;
  await workbenchFile(root, "agent_state").update(async (state: object) => {
    if (runs++ === 0) await interfere();
    return { ...state, next_action: "Ours" };
  });
  expect([runs, stored()]).toMatchObject([2, { blockers: ["Theirs"], next_action: "Ours" }]);
});

test("a file keeps its mode, and a link is not followed", async () => {
  chmodSync(file, 0o640);
  await updateState(root, { set: { next_action: "Go on" } });
  expect(statSync(file).mode & 0o777).toBe(0o640);
  rmSync(file);
  writeFileSync(join(tools, "other.json"), jsonText(AGENT_STATE));
  symlinkSync(join(tools, "other.json"), file);
  await expect(updateState(root, { set: { next_action: "Go on" } })).rejects.toThrow("symbolic link");
});

test.each([
  ["over the limit", () => `[${'"a",'.repeat(6_000_000)}"a"]`, "limit of 20 MB"],
  ["deep JSON", () => "[".repeat(9_000_000) + "]".repeat(9_000_000), "nested more than 64"],
  ["deep YAML", () => "- ".repeat(9_000_000), "nested more than 64"],
])("a file that is %s is refused within 64 MB of heap", async (_name, textOf, message) => {
  writeFileSync(file, textOf());
  const { code, stdout } = await runCli(["state", "validate", file], {
    env: { NODE_OPTIONS: "--max-old-space-size=64" },
  });
  expect([code, stdout]).toEqual([1, expect.stringContaining(message)]);
});
