// The V6 schema leaves most inner parts open, so they are read without trusting their form.

export type Loose = Record<string, unknown>;

export const objectIn = (value: unknown): Loose =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Loose) : {};

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const objectsIn = (value: unknown) => listIn(value).map(objectIn);
export const textIn = (value: unknown) => (typeof value === "string" ? value : "");
export const textsIn = (value: unknown) => listIn(value).map(textIn);
export const idsIn = (value: unknown) => objectsIn(value).map(({ id }) => textIn(id));
