// Serves the files that a plan names, as its commit has them. The server says only which plan and which path.

import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { deflate } from "node:zlib";
import { LRUCache } from "lru-cache";
import { runInWorker } from "@/connector/harness/thread";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { GitError, outputFields } from "@/connector/repositories/git";
import { readBlobs, readGit } from "@/connector/repositories/git-objects";
import { ignoredAmong } from "@/connector/repositories/ignored";
import { sharesCode } from "@/connector/repositories/sharing";
import { firstCheckoutOf } from "@/connector/repositories/worktrees";
import { readSubmitted } from "@/connector/reviews/submitted";
import { redactCredentials } from "@/lib/platform/credentials/scan";
import type { InputOf, OutputOf } from "@/lib/platform/operation";
import { pathsMentionedIn } from "@/lib/platform/paths/mentions";
import { Refusal } from "@/lib/platform/refusal";
import { MAX_FILE_BYTES } from "@/lib/reviews/code/limits";
import { type Found, PART_BYTES, type PLAN_OPERATIONS } from "@/lib/reviews/code/operations";
import { createResolver, type Tree } from "@/lib/reviews/code/resolve";

type Operations = typeof PLAN_OPERATIONS;

/** Longer texts are worth a thread's start, since this one also answers the write gate. */
const MAX_INLINE_LENGTH = 128 * 1024;

async function treeOf(worktree: string, commit: string): Promise<Tree> {
  const listed = await readGit(worktree, ["ls-tree", "-r", "-t", "-z", "--full-tree", commit]).catch((error) => {
    if (error instanceof GitError && error.exitCode)
      throw new Refusal("not_found", "The checkout no longer has the plan's commit.");
    throw error;
  });
  return new Map(
    outputFields(listed).map((entry) => [
      entry.slice(entry.indexOf("\t") + 1),
      entry.startsWith("100") ? "file" : entry.startsWith("040") ? "folder" : "link",
    ]),
  );
}

async function load({ folder: stateFolder, setup }: CheckoutConfig, record: string) {
  const submitted = readSubmitted(stateFolder, record);
  if (!submitted) {
    throw new Refusal(
      "not_found",
      "The checkout has no record of submitting this plan. It may have been disconnected since.",
    );
  }
  const { markdown, commit, folder } = submitted;
  const worktree = existsSync(submitted.worktree) ? submitted.worktree : (await firstCheckoutOf(setup)).worktree;
  const [tree, mentioned] = await Promise.all([
    treeOf(worktree, commit),
    markdown.length > MAX_INLINE_LENGTH
      ? runInWorker("findMentions", submitted)
      : pathsMentionedIn(markdown, submitted.worktree),
  ]);
  return { worktree, commit, resolve: createResolver(tree, mentioned, folder) };
}

const BRIEFLY = { max: 4, ttl: 300_000, ttlAutopurge: true };
const plans = new LRUCache<string, ReturnType<typeof load>>(BRIEFLY);
/** So that a file's later parts need not be masked again. */
const packed = new LRUCache<string, Buffer>(BRIEFLY);

async function openPlan(config: CheckoutConfig, record: string) {
  if (!sharesCode(config.setup)) {
    throw new Refusal(
      "forbidden",
      "The checkout is private, so its code stays on its machine. Its owner can share it with `countersign connect --share`.",
    );
  }
  const key = config.folder + record;
  const known = await plans.get(key)?.catch(() => null);
  if (known && existsSync(known.worktree)) return known;
  const loading = load(config, record);
  plans.set(key, loading);
  return loading;
}

export async function findPaths(config: CheckoutConfig, { record, paths }: InputOf<Operations["plan.paths"]>) {
  const { worktree, resolve } = await openPlan(config, record);
  const found = paths.map(resolve);
  // With its slash, a folder that is not on the disk still matches a rule for folders.
  const askedAs = ({ state, path }: Found, at: number) =>
    state === "new" && paths[at]?.endsWith("/") ? `${path}/` : state === "file" || state === "new" ? path : "";
  const ignored = await ignoredAmong(worktree, found.map(askedAs).filter(Boolean));
  return found.map((each, at): Found => (ignored.has(askedAs(each, at)) ? { ...each, state: "ignored" } : each));
}

async function pack(worktree: string, name: string): Promise<Buffer | Found["state"]> {
  if (Number(await readGit(worktree, ["cat-file", "-s", name])) > MAX_FILE_BYTES) return "oversized";
  const bytes = (await readBlobs(worktree, [name])).get(name);
  if (!bytes) throw new Error(`Git could not read ${name}.`);
  if (bytes.includes(0) || !isUtf8(bytes)) return "binary";
  const text = bytes.toString();
  const masked = text.length > MAX_INLINE_LENGTH ? await runInWorker("maskText", text) : redactCredentials(text);
  const deflated = await promisify(deflate)(masked);
  if (deflated.length > PART_BYTES) packed.set(worktree + name, deflated);
  return deflated;
}

export async function readFile(
  config: CheckoutConfig,
  { record, path, part }: InputOf<Operations["plan.file"]>,
): Promise<OutputOf<Operations["plan.file"]>> {
  const [found] = (await findPaths(config, { record, paths: [path] })) as [Found];
  if (found.state !== "file") return found;
  const { worktree, commit } = await openPlan(config, record);
  const name = `${commit}:${found.path}`;
  const whole = packed.get(worktree + name) ?? (await pack(worktree, name));
  if (typeof whole === "string") return { ...found, state: whole };
  const content = whole.subarray(part * PART_BYTES, (part + 1) * PART_BYTES).toString("base64");
  return { ...found, content, parts: Math.ceil(whole.length / PART_BYTES) };
}
