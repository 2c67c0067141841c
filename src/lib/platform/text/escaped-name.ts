/** A name can hold a line break or an escape, with which it could pose as other output. */
export const escapedName = (name: string) => JSON.stringify(name).slice(1, -1);
