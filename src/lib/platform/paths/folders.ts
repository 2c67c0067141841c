/** The folders that hold `path`, outermost first. */
export const foldersAbove = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
