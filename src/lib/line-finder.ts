/** Gives the line, counted from 1, of any offset in the text. */
export function lineFinder(text: string) {
  let starts: number[] | undefined;
  return (offset: number): number => {
    starts ??= [...text.matchAll(/\n/g)].map(({ index }) => index + 1);
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
