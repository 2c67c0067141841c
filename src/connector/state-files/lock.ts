// The lock on a state file is a folder next to it, which contains one file: the holder's draft of the new text.
// Renaming the draft into place commits and unlocks in one step, and fails if the draft was removed. So a holder whose
// lock was broken as abandoned cannot overwrite a later update.

import { hash, randomUUID } from "node:crypto";
import { closeSync, lstatSync, mkdirSync, openSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ignoreErrors } from "@/connector/platform/files";
import { isRunning } from "@/connector/platform/process";
import { Refusal } from "@/lib/platform/refusal";

const ABANDONED_AFTER_MS = 30_000;
const WAIT_MS = 120_000;
const DRAFT = /^(?<machine>[\da-f]{8})\.(?<pid>\d+)\.[\da-f-]{36}\.tmp$/;
const MACHINE = hash("sha256", hostname()).slice(0, 8);

export interface Lock {
  draft: string;
  descriptor: number;
  release(): void;
}

function isAbandoned(draft: string) {
  const { machine, pid } = DRAFT.exec(basename(draft))?.groups ?? {};
  if (machine === MACHINE && !isRunning(Number(pid))) return true;
  return Date.now() - (lstatSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? 0) > ABANDONED_AFTER_MS;
}

function draftsIn(folder: string) {
  const names = ignoreErrors(["ENOENT"], () => readdirSync(folder)) ?? [];
  return names.filter((name) => DRAFT.test(name)).map((name) => join(folder, name));
}

function tryLock(folder: string): Lock | null {
  ignoreErrors(["EEXIST"], () => mkdirSync(folder));
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Refusal("conflict", `${basename(folder)} is in the way of the lock. Remove it.`);
  }
  for (const other of draftsIn(folder)) {
    if (!isAbandoned(other)) return null;
    rmSync(other, { force: true });
  }
  const draft = join(folder, `${MACHINE}.${process.pid}.${randomUUID()}.tmp`);
  const descriptor = ignoreErrors(["ENOENT", "EINVAL"], () => openSync(draft, "wx"));
  if (descriptor === null) return null;
  function release() {
    closeSync(descriptor as number);
    rmSync(draft, { force: true });
    ignoreErrors(["ENOENT", "ENOTEMPTY", "EEXIST", "EBUSY", "EPERM"], () => rmdirSync(folder));
  }
  // Each process creates its draft before listing the folder, so at most one of two racing processes finds itself
  // alone.
  if (draftsIn(folder).every((other) => other === draft)) return { draft, descriptor, release };
  release();
  return null;
}

export async function lock(file: string): Promise<Lock> {
  const folder = join(dirname(file), `.${basename(file)}.lock`);
  for (let [tries, until] = [0, Date.now() + WAIT_MS]; Date.now() < until; tries++) {
    const held = tryLock(folder);
    if (held) return held;
    await sleep(Math.random() * Math.min(2 ** tries, 50));
  }
  throw new Refusal("conflict", `${basename(file)} stayed locked for two minutes. Try again.`);
}
