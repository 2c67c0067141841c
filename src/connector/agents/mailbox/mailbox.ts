// Each session has a folder of messages. A letter is taken once, whatever restarts meanwhile.
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ignoreErrors, readIfPresent, safeFileName, storedIn, writeStored } from "@/connector/platform/files";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { configFolder } from "@/connector/repositories/connection";
import type { OutgoingMessage } from "@/lib/agents/messages/message";
import { ACTIVE, INTERRUPTED, LETTER, type Letter, MOD_IS_LISTENING, PROGRESS, type Progress, STOP } from "./names";

/** Beside a letter that has come back as a prompt, and beside one whose delivery the server has recorded. */
const ECHOED = ".echoed";
const CONFIRMED = ".confirmed";
/** Beside a letter that a hook has taken, so that two hooks cannot both take it. */
const CLAIMED = ".claimed";
/** Long enough for the hook that sees a letter come back as a prompt. */
const KEPT_MS = 60_000;
const UNUSED_AFTER_MS = 30 * 24 * 3_600_000;

export const MAILBOXES = "mailboxes";
export const mailboxesFolder = () => join(configFolder(), MAILBOXES);
export const mailboxOf = (sessionId: string) => join(mailboxesFolder(), safeFileName(sessionId));

const namesIn = (folder: string) => ignoreErrors(["ENOENT"], () => readdirSync(folder)) ?? [];
const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();

function progressOf(file: string) {
  const [progress, time] = readIfPresent(file + PROGRESS)?.split(" ") ?? [];
  // A write is not atomic, so the file can be empty for a moment.
  return { progress: (progress === "" ? "taken" : (progress ?? null)) as Progress | null, machineTime: Number(time) };
}

const lettersIn = (mailbox: string) =>
  storedIn<Letter>(mailbox).map(({ file, value }) => ({ ...value, file, ...progressOf(file) }));
type StoredLetter = ReturnType<typeof lettersIn>[number];

const mark = ({ file }: StoredLetter, progress: Progress, at = Date.now()) =>
  writeFileSync(file + PROGRESS, `${progress} ${Math.round(at)}`);

/** Returns whether this call created the file. */
const createOnce = (file: string) => ignoreErrors(["EEXIST"], () => writeFileSync(file, "", { flag: "wx" })) !== null;
const markOnce = ({ file }: StoredLetter, suffix: string) => createOnce(file + suffix);

function discard({ file }: StoredLetter) {
  for (const suffix of ["", PROGRESS, CLAIMED, ECHOED, CONFIRMED]) rmSync(file + suffix, { force: true });
}

export const openMailbox = (sessionId: string) =>
  void mkdirSync(mailboxOf(sessionId), { recursive: true, mode: 0o700 });

/** For a session that has ended. If it is resumed, it gets what it had taken and not yet read. */
export function closeMailbox(sessionId: string) {
  const mailbox = mailboxOf(sessionId);
  for (const letter of lettersIn(mailbox)) {
    if (["queued", "delivered", "refused"].includes(letter.progress ?? "")) continue;
    if (existsSync(letter.file + ECHOED)) mark(letter, "delivered");
    // The server sends it again.
    else discard(letter);
  }
  for (const name of namesIn(mailbox))
    if ([MOD_IS_LISTENING, INTERRUPTED, ACTIVE].includes(name) || name.startsWith(STOP))
      rmSync(join(mailbox, name), { force: true });
  if (namesIn(mailbox).length === 0) rmSync(mailbox, { recursive: true, force: true });
}

/** Returns whether the letter is new. */
export function post({ folder: checkout }: CheckoutConfig, { id, sessionId, sequence, text, asUser }: OutgoingMessage) {
  const file = join(mailboxOf(sessionId), `${`${sequence}`.padStart(8, "0")}-${safeFileName(id)}${LETTER}`);
  if (existsSync(file)) return false;
  // Claude Code would take it for a command.
  const plain = /^\s*\//.test(text) ? `A message from Countersign: ${text}` : text;
  writeStored(file, { id, checkout, sessionId, text: plain, asUser } satisfies Letter);
  return true;
}

/** Returns whether the stop is new. */
export function postStop(sessionId: string, stopId: string) {
  openMailbox(sessionId);
  return createOnce(join(mailboxOf(sessionId), STOP + safeFileName(stopId)));
}

/** When the session's turn was last interrupted, or 0. */
export const interruptedAt = (sessionId: string) =>
  Math.round(statSync(join(mailboxOf(sessionId), INTERRUPTED), { throwIfNoEntry: false })?.mtimeMs ?? 0);

export const hasMod = (sessionId: string) => existsSync(join(mailboxOf(sessionId), MOD_IS_LISTENING));

const tagOf = ({ id }: Letter) => `(Countersign message ${id})`;

/** Where the mod cannot deliver, a hook wakes the session with this text, which Claude Code shows as a notification. */
export function takeLetters(sessionId: string): string {
  const isForHooks = !hasMod(sessionId);
  const letters = lettersIn(mailboxOf(sessionId))
    .filter(({ progress }) => progress === "returned" || (!progress && isForHooks))
    .filter((letter) => markOnce(letter, CLAIMED));
  for (const letter of letters) mark(letter, "taken");
  return letters
    .map((letter) => `${tagOf(letter)}\n${letter.asUser ? "Your user wrote this in Countersign:\n" : ""}${letter.text}`)
    .join("\n\n");
}

/** For a client that is given its letters from outside. */
export async function handOver(
  sessionId: string,
  send: (letter: Letter) => Promise<void>,
  log: (message: string) => void,
) {
  for (const letter of lettersIn(mailboxOf(sessionId))) {
    if (letter.progress || !markOnce(letter, CLAIMED)) continue;
    mark(letter, "queued");
    await send(letter).catch((error) => {
      log(error.message);
      if (progressOf(letter.file).progress === "queued") mark(letter, "refused");
    });
  }
}

const visible = (text: string) => text.replace(/[\s\p{Cf}]+/gu, "");

const isSubmittedAs = ({ text, asUser }: Letter, seen: string) =>
  asUser ? seen === visible(text) : seen.includes(visible(text));

/** The session's letters that a prompt carries. */
export function lettersEchoedBy(sessionId: string, prompt: string): Letter[] {
  const seen = visible(prompt);
  const taken = lettersIn(mailboxOf(sessionId)).filter(({ progress }) => progress);
  const echoed = taken.filter((letter) => prompt.includes(tagOf(letter)));
  return echoed.length > 0 ? echoed : taken.filter((letter) => isSubmittedAs(letter, seen)).slice(-1);
}

/**
 * Whether a prompt is one of the session's letters, and so was not typed in the terminal. Each matches once. `outcome`
 * is for a client that gives no other sign of a delivery.
 */
export function recognize(sessionId: string, prompt: string, at: number, outcome?: Progress): boolean {
  const taken = lettersIn(mailboxOf(sessionId)).filter(({ file, progress }) => progress && !existsSync(file + ECHOED));
  const woken = taken.filter((letter) => prompt.includes(tagOf(letter)));
  for (const letter of woken) mark(letter, "delivered", at);
  const seen = visible(prompt);
  const submitted = taken.filter((letter) => isSubmittedAs(letter, seen));
  const isEchoed = (letter: StoredLetter) => markOnce(letter, ECHOED);
  if (woken.length > 0) return woken.filter(isEchoed).length > 0;
  const echoed = submitted.find(isEchoed);
  if (echoed && outcome) mark(echoed, outcome, at);
  return echoed !== undefined;
}

/** The checkout's letters whose delivery its server has not recorded. Clears away what is no longer needed. */
export function openLetters({ folder }: CheckoutConfig) {
  return namesIn(mailboxesFolder()).flatMap((name) => {
    const mailbox = join(mailboxesFolder(), name);
    const letters = lettersIn(mailbox).filter(({ checkout }) => checkout === folder);
    letters.filter(({ file }) => changedAt(file + CONFIRMED) < Date.now() - KEPT_MS).forEach(discard);
    if (changedAt(mailbox) < Date.now() - UNUSED_AFTER_MS) rmSync(mailbox, { recursive: true, force: true });
    return letters
      .filter(({ file }) => existsSync(file) && !existsSync(file + CONFIRMED))
      .map((letter) => ({ ...letter, confirm: () => writeFileSync(letter.file + CONFIRMED, "") }));
  });
}
