/** Where a credential stands in a text, in UTF-16 offsets. It never holds the credential itself. */
export interface Credential {
  /** What it is, to go after "a" or "an" in a sentence: "GitHub token". */
  label: string;
  start: number;
  end: number;
  /** Known by a format that nothing else has, not guessed from the words around it. */
  certain: boolean;
}

export type Detector = (text: string) => Iterable<Credential>;

interface PatternOptions {
  certain?: boolean;
  /** Given the secret and the pattern's other named groups. */
  accepts?(secret: string, groups: Record<string, string | undefined>): boolean;
}

/**
 * Reports the pattern's group named `secret`, or else its whole match. To stay linear, a pattern bounds every
 * repetition that something follows, and cannot start again in the middle of a run that it has just read.
 */
export function detectorOf(label: string, pattern: RegExp, { certain = false, accepts }: PatternOptions): Detector {
  const everywhere = new RegExp(pattern, `${pattern.flags}dg`);
  return function* (text) {
    for (const match of text.matchAll(everywhere)) {
      const [start, end] = match.indices?.groups?.secret ?? [match.index, match.index + match[0].length];
      if (accepts?.(text.slice(start, end), match.groups ?? {}) ?? true) yield { label, start, end, certain };
    }
  };
}
