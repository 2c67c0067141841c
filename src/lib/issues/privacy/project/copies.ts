import type { Span } from "@/lib/platform/credentials/credential";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { isDistinctive, widened } from "./excerpts";

/** Texts are compared by their letters alone, so indents, wrapping, quotes, diff signs and line numbers change nothing. */
const LETTER_OF = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte >= 0x80 ? byte : /[a-z]/i.test(String.fromCharCode(byte)) ? byte | 0x20 : 0,
);
/** In UTF-8 this starts the three bytes of a dash, a quote, an arrow, a box or a zero-width space. */
const PUNCTUATION = 0xe2;

/** The shortest run of letters that is looked for. */
const GRAM = 20;
const BASE = 0x01000193;
const LEAVING = Array.from({ length: GRAM }).reduce<number>((power) => Math.imul(power, BASE), 1);
const FILTER_BITS = 23;
/** Runs from one file that lie this close are one copy with a change in it. */
const MAX_GAP_LENGTH = 80;

function lettersOf(bytes: Uint8Array, letters: Uint8Array, origins?: Uint32Array): number {
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const letter = LETTER_OF[bytes[at] as number] as number;
    if (letter === PUNCTUATION) at += 2;
    else if (letter !== 0) {
      if (origins) origins[length] = at;
      letters[length++] = letter;
    }
  }
  return length;
}

const roll = (hash: number, letters: Uint8Array, at: number) =>
  (Math.imul(hash, BASE) +
    (letters[at] as number) -
    (at < GRAM ? 0 : Math.imul(letters[at - GRAM] as number, LEAVING))) |
  0;
const bitOf = (hash: number) => Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);

/** Finds what a text has copied from any number of files. Only the text is indexed, so the cost is one pass over the files. */
export class CopyMatcher {
  readonly #letters: Uint8Array;
  /** For each letter, its offset in the text. */
  readonly #offsets: Uint32Array;
  readonly #hashes: Int32Array;
  readonly #filter = new Uint8Array(2 ** FILTER_BITS / 8);
  /** By hash: where the gram ends in the text, and the number of the first file that holds it. */
  readonly #grams = new Map<number, { at: number; file: number }>();
  #scratch = new Uint8Array(0);
  #files = 0;

  constructor(private readonly text: string) {
    const bytes = new TextEncoder().encode(text);
    const origins = new Uint32Array(bytes.length);
    const letters = new Uint8Array(bytes.length);
    this.#letters = letters.subarray(0, lettersOf(bytes, letters, origins));
    let offset = -1;
    const offsetOfByte = Uint32Array.from(bytes, (byte, at) => {
      if ((byte & 0xc0) !== 0x80 || (bytes[at - 3] ?? 0) >= 0xf0) offset++;
      return offset;
    });
    this.#offsets = origins.map((at) => offsetOfByte[at] ?? 0);
    let hash = 0;
    this.#hashes = Int32Array.from(this.#letters, (_, at) => {
      hash = roll(hash, letters, at);
      if (at >= GRAM - 1) this.#grams.set(hash, { at, file: 0 });
      (this.#filter[bitOf(hash) >>> 3] as number) |= 1 << (bitOf(hash) & 7);
      return hash;
    });
  }

  read(bytes: Uint8Array) {
    if (this.#scratch.length < bytes.length) this.#scratch = new Uint8Array(bytes.length * 2);
    const [letters, filter, file] = [this.#scratch, this.#filter, ++this.#files];
    const length = lettersOf(bytes, letters);
    for (let at = 0, hash = 0; at < length; at++) {
      hash = roll(hash, letters, at);
      const bit = bitOf(hash);
      if (((filter[bit >>> 3] as number) & (1 << (bit & 7))) === 0) continue;
      const gram = this.#grams.get(hash);
      if (gram?.file === 0 && this.#isSame(gram.at, letters, at)) gram.file = file;
    }
  }

  findings(): PrivacyFinding[] {
    const copies: (Span & { files: Set<number>; copied: string })[] = [];
    for (const { files, ...run } of this.#runs()) {
      const copied = this.text.slice(run.start, run.end);
      const last = copies.at(-1);
      const isNear =
        last && run.start - last.end <= MAX_GAP_LENGTH && !/```|~~~/.test(this.text.slice(last.end, run.start));
      if (isNear && files.some((file) => last.files.has(file))) {
        last.copied += `${/\n/.test(this.text.slice(last.end, run.start)) ? "\n" : " "}${copied}`;
        last.end = run.end;
        for (const file of files) last.files.add(file);
      } else copies.push({ ...run, files: new Set(files), copied });
    }
    return copies
      .filter(({ copied }) => isDistinctive(copied))
      .map((copy) => ({ kind: "excerpt", label: "text copied from your project", ...widened(this.text, copy) }));
  }

  #isSame(own: number, letters: Uint8Array, at: number) {
    for (let back = 0; back < GRAM; back++) if (this.#letters[own - back] !== letters[at - back]) return false;
    return true;
  }

  #runs() {
    const runs: { first: number; last: number; files: number[] }[] = [];
    for (let at = GRAM - 1; at < this.#hashes.length; at++) {
      const file = this.#grams.get(this.#hashes[at] as number)?.file;
      if (!file) continue;
      const run = runs.at(-1);
      if (run?.last === at - 1) {
        run.last = at;
        if (run.files.at(-1) !== file) run.files.push(file);
      } else runs.push({ first: at - GRAM + 1, last: at, files: [file] });
    }
    const offsetOf = (letter: number) => this.#offsets[letter] as number;
    return runs.map(({ first, last, files }) => ({ start: offsetOf(first), end: offsetOf(last) + 1, files }));
  }
}
