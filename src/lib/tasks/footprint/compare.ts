import { foldersAbove } from "@/lib/platform/paths/folders";
import { matcherOf } from "@/lib/platform/paths/glob";
import type { ChangedFile } from "./footprint";

export interface ComparedFile extends ChangedFile {
  /** How the plan named it: its path, a suffix of that, its folder or a glob. Null if it is unplanned. */
  plannedAs: string | null;
}

interface Comparison {
  files: ComparedFile[];
  /** The files that the plan named and that have not changed. It may only have meant to read them. */
  untouched: string[];
}

const MAX_GLOBS = 50;

/** "a/b/c", "b/c", "c" */
const endsOf = (path: string) => path.split("/").map((_, index, parts) => parts.slice(index).join("/"));
/** "a/b", "a" */
const foldersOf = (path: string) => foldersAbove(path).reverse();

export function compareWithPlan(named: string[], changed: ChangedFile[]): Comparison {
  const inRepository = named.filter((path) => !/^[/~]/.test(path)).map((path) => path.normalize());
  const globs = inRepository
    .filter((path) => path.includes("*"))
    .slice(0, MAX_GLOBS)
    .map((glob) => ({ glob, covers: matcherOf([glob]) }));
  const plain = inRepository.filter((path) => !path.includes("*"));
  // Beside src/cart/total.ts, "total.ts" is short for that file and "src/" only says where it is. Neither covers more.
  const implied = new Set(plain.flatMap((path) => [...endsOf(path).slice(1), ...foldersOf(path.replace(/\/$/, ""))]));
  const exact = new Set(plain);
  const loose = new Map(plain.map((path) => [path.replace(/\/$/, ""), path]));
  for (const path of implied) loose.delete(path);

  const files = changed.map((file) => {
    const path = file.path.normalize();
    const fitting = [...endsOf(path), ...foldersOf(path)].find((part) => loose.has(part));
    const plannedAs = exact.has(path)
      ? path
      : fitting
        ? loose.get(fitting)
        : globs.find(({ covers }) => covers(path))?.glob;
    return { ...file, plannedAs: plannedAs ?? null };
  });
  const used = new Set(files.map(({ plannedAs }) => plannedAs));
  return { files, untouched: [...loose.values()].filter((path) => !used.has(path) && /\.\w+$/.test(path)) };
}
