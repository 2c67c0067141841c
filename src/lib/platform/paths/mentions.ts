// Finds the files and folders that a text mentions, whatever it says about them.
import { pathWordsIn } from "./claims/path-words";

export interface Mention {
  /** Without the worktree's folder, a leading "./" or a line number. A folder may end in a slash. */
  path: string;
  /** It was written as an absolute path, so it starts at the top of the worktree. */
  isFromTop: boolean;
  /** "42" or "10-20". */
  line?: string;
  /** Where it is in the text, with its line number. */
  start: number;
  end: number;
}

const LINE = /^(?::|#L)(\d{1,7})(?:[-–]L?(\d{1,7}))?(?::\d+)?/;

/** Not a pattern, and not outside the worktree. */
export const isOnePlace = (path: string) => !/^[/~]|[*{]|(?:^|\/)\.{2,}(?:\/|$)/.test(path);

/** Blanks the worktree's folder, whose name may hold spaces, and keeps every other character in its place. */
const withoutWorktree = (text: string, worktree?: string) =>
  worktree
    ? [worktree, worktree.replaceAll("\\", "/")]
        .flatMap((root) => [`${root}/`, `${root}\\`])
        .reduce((rest, root) => rest.replaceAll(root, " ".repeat(root.length)), text)
    : text;

/** In code, a word such as src/lib counts too. Patterns and paths outside the worktree are left out. */
export function mentionsIn(text: string, worktree?: string, isCode = false): Mention[] {
  const blanked = withoutWorktree(text, worktree);
  const isOneWord = isCode && !/[\s`]/.test(blanked.trim());
  const words = isOneWord
    ? pathWordsIn(`\`${blanked.trim()}\``).map(({ path }) => ({ path, word: blanked, at: 0 }))
    : pathWordsIn(blanked);
  return words.flatMap(({ path, word, at }) => {
    const within = word.replaceAll("\\", "/").indexOf(path);
    if (within < 0 || !isOnePlace(path)) return [];
    const [start, end] = [at + within, at + within + path.length];
    const [suffix = "", first, last] = LINE.exec(word.slice(within + path.length)) ?? [];
    const isFromTop = blanked[start - 1] !== text[start - 1];
    return {
      path,
      isFromTop,
      line: last ? `${first}-${last}` : first,
      start: isFromTop ? start - (worktree?.length ?? 0) - 1 : start,
      end: end + suffix.length,
    };
  });
}

/** Every path that Markdown mentions, and whether it starts at the top of the worktree. */
export function pathsMentionedIn(markdown: string, worktree?: string) {
  const paths = new Map<string, boolean>();
  const unescaped = markdown
    .replaceAll("](", " (")
    .replace(/\\([_[\]])/g, "$1")
    // Emphasis around a phrase clings to its last word.
    .replace(/(?<=\.\w{1,10})\*{1,3}/g, " ");
  for (const { path, isFromTop } of mentionsIn(unescaped, worktree)) paths.set(path, isFromTop || !!paths.get(path));
  return paths;
}

/** Anything else, such as origin/main or text/html, is a path only if it turns out to exist. */
export const isSurelyPath = (path: string) => pathWordsIn(path).length > 0;

export const isFilePath = (path: string) => !path.endsWith("/") && isOnePlace(path) && isSurelyPath(path);
