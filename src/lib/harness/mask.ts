/** What stands in for a secret. Apart from the masking itself, which a browser never loads. */
export const MASK = /\[masked:[\da-f]{12}\]|"\[masked:number-[\da-f]{12}\]"/g;
