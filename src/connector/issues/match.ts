import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as giveWay } from "node:timers/promises";
import { readIfPresent } from "@/connector/platform/files";
import type { Checkout } from "@/connector/repositories/checkout";
import { findBlocks, withoutBlocks } from "@/lib/harness/blocks";
import { INSTALLERS } from "@/lib/harness/installers";
import { readManifest } from "@/lib/harness/manifest";
import { CopyMatcher } from "@/lib/issues/privacy/project/copies";
import * as is from "@/lib/issues/privacy/project/files";
import { HostMatcher } from "@/lib/issues/privacy/project/hosts";
import { nameDetector } from "@/lib/issues/privacy/project/names";
import { folderDetector, pathDetector, ticketDetector } from "@/lib/issues/privacy/project/references";
import { secretsOf, valueDetector } from "@/lib/issues/privacy/project/values";
import { throughAnyEncoding } from "@/lib/issues/privacy/review";
import { allOf } from "@/lib/platform/credentials/credential";
import { LIMITS } from "@/lib/platform/limits";
import { normalize } from "@/lib/platform/markdown/source";
import { type PrivacyFinding, tidy } from "@/lib/platform/personal-data/finding";
import { valuesInEnvironment } from "./environment";
import { readIdentity } from "./identity";
import { listProjectFiles } from "./listing";

/** How long to run before yielding, because this thread also serves the write gate. */
const MAX_TURN_MS = 8;
/** A credentials file is small, and looking for secrets costs more than comparing. */
const MAX_SECRETS_FILE_BYTES = 64 * 1024;
const NOT_A_FILE = ["ENOENT", "ENOTDIR", "EISDIR", "ELOOP", "ENXIO", "EACCES", "EPERM"];

/** As much of a text file as fits `buffer`, or null. It does not wait on a pipe. */
function readText(path: string, buffer: Buffer): Buffer | null {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    if (!fstatSync(file).isFile()) return null;
    const bytes = buffer.subarray(0, readSync(file, buffer));
    return bytes.subarray(0, 8000).includes(0) ? null : bytes;
  } catch (error) {
    if (NOT_A_FILE.includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Files that an installer owns are public, and a report to its maintainers needs to quote them. */
function installedFiles(worktree: string): Set<string> {
  const entries = Object.values(INSTALLERS).flatMap(({ manifest }) => [
    ...(readManifest(readIfPresent(join(worktree, manifest)) ?? "")?.entries.values() ?? []),
  ]);
  const whole = entries.filter(({ ownership }) => ownership === "whole-file" || ownership === "json-merge");
  return new Set([...whole.map(({ path }) => path), INSTALLERS.countersign.manifest]);
}

function ownPartOf(path: string, bytes: Buffer): Uint8Array {
  if (!is.isProse(path) || !bytes.includes(":BEGIN")) return bytes;
  const text = bytes.toString();
  const { blocks, faults } = findBlocks(path, text);
  if (faults.length > 0) return bytes;
  return Buffer.from(withoutBlocks(text, blocks));
}

interface Options {
  /** The destination repositories, as `owner/name`. Their names are not private. */
  publicRepositories: string[];
  /** The file that the text was read from. */
  source?: string;
}

/** Finds where `text` repeats a checkout's private material. Returns only positions, never the material. */
export async function matchProject(checkout: Checkout, text: string, options: Options): Promise<PrivacyFinding[]> {
  const reading = Promise.all([readIdentity(checkout, options.publicRepositories), listProjectFiles(checkout)]);
  const copies = new CopyMatcher(text);
  const hosts = new HostMatcher();
  Array.from(throughAnyEncoding(hosts.learn)(text));
  const [{ names, isPrivate, subjects, ...remotes }, files] = await reading;

  const values = secretsOf(remotes.urls.join("\n"));
  hosts.read(remotes.hosts.join("\n"), true);
  const installed = installedFiles(checkout.worktree);
  const buffer = Buffer.allocUnsafe(LIMITS.document);
  let turnEnds = 0;
  for (const { folder, path, isTracked } of files) {
    if (performance.now() > turnEnds) turnEnds = await giveWay().then(() => performance.now() + MAX_TURN_MS);
    const place = join(folder, path);
    const bytes = place === options.source || installed.has(path) ? null : readText(place, buffer);
    if (!bytes) continue;
    const isConfiguration = is.isConfiguration(path);
    if (hosts.isLooking && (isConfiguration || !is.isProse(path)))
      hosts.read(bytes.toString("latin1"), isConfiguration);
    if (is.isPackageManifest(path)) {
      names.projects.push(...is.packageNamesIn(path, normalize(bytes.toString())).filter(isPrivate));
    }
    if (is.isEnvironment(path)) {
      if (!is.isSample(path)) for (const value of valuesInEnvironment(bytes.toString())) values.push(value);
      continue;
    }
    if (!isTracked && isConfiguration && bytes.length <= MAX_SECRETS_FILE_BYTES)
      values.push(...secretsOf(bytes.toString()));
    if (!is.isBoilerplate(path)) copies.read(ownPartOf(path, bytes));
  }
  copies.read(Buffer.from(subjects));

  const detect = allOf<PrivacyFinding>(
    nameDetector(names),
    valueDetector(values),
    hosts.detect,
    pathDetector(new Set(files.map(({ path }) => path))),
    folderDetector([...new Set([checkout.worktree, checkout.root])]),
    ticketDetector(`${names.branches.join("\n").toUpperCase()}\n${subjects}`),
  );
  return tidy([...throughAnyEncoding(detect)(text), ...copies.findings()]);
}
