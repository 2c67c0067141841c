/** Binary search: the number of leading indexes that pass. Once one index fails, all later ones must fail. */
export function countWhile(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many numbers of an ascending list are less than `limit`. */
export const countBelow = (numbers: ArrayLike<number>, limit: number) =>
  countWhile(numbers.length, (index) => (numbers[index] as number) < limit);
