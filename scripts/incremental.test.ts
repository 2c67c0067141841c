import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test as base, expect } from "vitest";
import { buildIfChanged } from "./build/incremental.mjs";

function createPart(folder: string) {
  const name = `test-${randomUUID()}`;
  const at = (path: string) => join(folder, path);
  const write = (path: string) => writeFileSync(at(path), randomUUID());
  mkdirSync(at("listed"));
  for (const path of ["listed/a", "imported", "unrelated"]) write(path);

  /** Whether the part had to be built. */
  async function builds(meanwhile = async () => {}) {
    let wasBuilt = false;
    async function build(output: string) {
      wasBuilt = true;
      writeFileSync(output, "built");
      await meanwhile();
      return { imported: [at("imported"), at("rival")], packages: ["a-package"] };
    }
    expect(await buildIfChanged({ name, inputs: [at("listed")], output: at("output"), build, log() {} })).toEqual([
      "a-package",
    ]);
    return wasBuilt;
  }
  return { name, write, remove: (path: string) => rmSync(at(path)), builds };
}

const test = base.extend<{ part: ReturnType<typeof createPart> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  async part({}, use) {
    const folder = mkdtempSync(join(tmpdir(), "countersign-build-"));
    const part = createPart(folder);
    await use(part);
    for (const path of [folder, `.cache/build/${part.name}.json`]) rmSync(path, { recursive: true, force: true });
  },
});

test("a file that the part did not read changes nothing", async ({ part }) => {
  expect(await part.builds()).toBe(true);
  part.write("unrelated");
  expect(await part.builds()).toBe(false);
});

test.for([
  ["write", "listed/a"],
  ["write", "listed/new"],
  ["remove", "listed/a"],
  ["write", "imported"],
  ["remove", "imported"],
  ["write", "rival"],
  ["write", "output"],
  ["remove", "output"],
] as const)("the part is built again after: %s %s", async ([change, path], { part }) => {
  await part.builds();
  expect(await part.builds()).toBe(false);
  part[change](path);
  expect(await part.builds()).toBe(true);
});

test.for(["listed/a", "imported"])("a save of %s during the build is not lost", async (path, { part }) => {
  // A file's time moves in ticks of several milliseconds.
  await part.builds(() => sleep(50).then(() => part.write(path)));
  expect(await part.builds()).toBe(true);
});

test("a build that failed is not taken for done", async ({ part }) => {
  await expect(part.builds(() => Promise.reject(new Error("Broken.")))).rejects.toThrow("Broken.");
  expect(await part.builds()).toBe(true);
});
