/** Where something stands in a text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

/** The position and kind of a credential. It never includes the secret. */
export interface Credential extends Span {
  /** What it is, to go after "a" or "an" in a sentence: "GitHub token". */
  label: string;
  /** Known by a format that nothing else has, not guessed from the words around it. */
  certain: boolean;
  /** True if the credential has already been replaced by a marker. */
  removed?: boolean;
}

export type Detector<Found = Credential> = (text: string) => Iterable<Found>;

export const allOf = <Found>(...detectors: Detector<Found>[]): Detector<Found> =>
  function* (text) {
    for (const detect of detectors) yield* detect(text);
  };

/** Decides whether a match counts, from the secret and the pattern's other named groups. */
export type Acceptance = (secret: string, groups: Record<string, string | undefined>) => boolean;

/**
 * Reports the pattern's group named `secret`, or else its whole match. To stay linear, a pattern bounds every
 * repetition that something follows, and cannot start again in the middle of a run that it has just read.
 */
export function matcherOf<Facts>(facts: Facts, pattern: RegExp, accepts?: Acceptance): Detector<Facts & Span> {
  const everywhere = new RegExp(pattern, `${pattern.flags}dg`);
  // Not `matchAll`, whose copy of the pattern may have to be compiled again.
  return (text) => {
    const found: (Facts & Span)[] = [];
    everywhere.lastIndex = 0;
    for (let match = everywhere.exec(text); match; match = everywhere.exec(text)) {
      const [start, end] = match.indices?.groups?.secret ?? [match.index, match.index + match[0].length];
      if (accepts?.(text.slice(start, end), match.groups ?? {}) ?? true) found.push({ ...facts, start, end });
    }
    return found;
  };
}

export const detectorOf = (
  label: string,
  pattern: RegExp,
  { certain = false, accepts }: { certain?: boolean; accepts?: Acceptance },
): Detector => matcherOf({ label, certain }, pattern, accepts);

/** The source of `[characters]{least,}`. Unrolled, it lets the engine skip short words, at a third of the cost. */
export const runOf = (characters: string, least: number) =>
  `${`[${characters}]`.repeat(8)}[${characters}]{${least - 8},}`;
