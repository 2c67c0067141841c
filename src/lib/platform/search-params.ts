export type SearchParams = Pick<URLSearchParams, "get">;

/** The given fields that have a value in the URL. The server validates the values. */
export const fieldsIn = <Field extends string>(
  search: SearchParams,
  fields: readonly Field[],
): Partial<Record<Field, string>> =>
  Object.fromEntries(fields.map((field) => [field, search.get(field)]).filter(([, value]) => value));
