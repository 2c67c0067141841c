/** Matches a masked secret. It has its own file, so that browsers do not load the masking code. */
export const MASK = /\[masked:[\da-f]{12}\]|"\[masked:number-[\da-f]{12}\]"/g;
