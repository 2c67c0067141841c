// The programs that only read. One that can also write, or run another program, is listed with the test of its arguments.
import { ghReads } from "./gh";
import type { Words } from "./shell";

type Test = (args: string[]) => boolean;

const ALWAYS_READ = new Set(
  `basename cat cd cmp column comm cut df diff dirname du echo egrep false fgrep fold grep head id jq ls md5sum nl od paste
  pwd readlink realpath rev seq sha1sum sha256sum shasum sleep stat strings tac tail tr true type uname wc which whoami`.split(
    /\s+/,
  ),
);

const isOption = (arg: string) => arg.startsWith("-");

/** Refuses these short options, also in a cluster, and these long ones, also abbreviated. */
const without =
  (letters: string, ...names: string[]): Test =>
  (args) =>
    !args.filter(isOption).some((arg) => {
      const long = /^--([^=]+)/.exec(arg)?.[1];
      return long ? names.some((name) => name.startsWith(long)) : [...arg].some((letter) => letters.includes(letter));
    });

const all =
  (pattern: RegExp): Test =>
  (args) =>
    args.every((arg) => pattern.test(arg));
const verbIn =
  (...verbs: string[]): Test =>
  ([verb = ""]) =>
    verbs.includes(verb);

const LISTING = /^(-[alrv]+|-n\d*|--(all|list|remotes|verbose|show-current|(no-)?(merged|contains)|(sort|format)=.*))$/;
/** `git branch` and `git tag` create whatever they are given, unless they are told to list. */
const lists: Test = (args) =>
  all(LISTING)(args.some((arg) => /^(-l|--list|--(no-)?(merged|contains))$/.test(arg)) ? args.filter(isOption) : args);

const GIT_READS = new Set(
  `blame cat-file check-ignore describe diff diff-tree for-each-ref grep log ls-files ls-tree merge-base name-rev rev-list
  rev-parse shortlog show show-ref status`.split(/\s+/),
);
const GIT_TESTS = new Map<string, Test>([
  ["branch", lists],
  ["tag", lists],
  ["remote", (args) => all(/^(-v|--verbose)$/)(args) || verbIn("get-url")(args)],
  ["config", verbIn("get", "list", "--get", "--get-all", "--get-regexp", "--list", "-l")],
  ["stash", verbIn("list", "show")],
  ["worktree", verbIn("list")],
  ["reflog", (args) => args.length === 0 || verbIn("show")(args)],
]);

function gitReads(args: string[]): boolean {
  let start = 0;
  while (args[start] === "-C" || args[start] === "--no-pager") start += args[start] === "-C" ? 2 : 1;
  const [verb = "", ...rest] = args.slice(start);
  const reads = GIT_READS.has(verb) || (GIT_TESTS.get(verb)?.(rest) ?? false);
  return reads && without("O", "output", "open-files-in-pager", "ext-diff")(rest);
}

const ADDRESS = String.raw`(\d+|\$|/[^/\\[\n]*/)`;
const PRINTS_LINES = new RegExp(String.raw`^(${ADDRESS}(,(${ADDRESS}|\+\d+))?[pq](;|$))+$`);
function sedReads(args: string[]): boolean {
  const [script = ""] = args.filter((arg) => !isOption(arg));
  return all(/^-[nE]+$/)(args.filter(isOption)) && PRINTS_LINES.test(script);
}

const TESTS = new Map<string, Test>([
  ["git", gitReads],
  ["gh", ghReads],
  ["sed", sedReads],
  ["find", (args) => !args.some((arg) => /^-(exec|ok|delete|fprint|fls)/.test(arg))],
  ["fd", without("xX", "exec", "exec-batch")],
  ["rg", without("", "pre", "hostname-bin")],
  ["sort", without("o", "output", "compress-program")],
  ["tree", without("oR")],
  ["file", without("C", "compile")],
  ["uniq", all(/^-[cdiu]+$/)],
  ["date", all(/^(\+.*|-u|-I\w*)$/)],
  ["printf", ([format = ""]) => !isOption(format) && !/%[^%a-z]*[a-z]?n/.test(format.replace(/%s/g, ""))],
  ["test", all(/^(?!-v$)/)],
  ["[", all(/^(?!-v$)/)],
  ["command", verbIn("-v")],
  ...["node", "npm", "python", "python3", "cargo"].map((name): [string, Test] => [
    name,
    (args) => args.join() === "--version",
  ]),
]);

export function onlyReads([program, ...args]: Words): boolean {
  if (!program) return false;
  return ALWAYS_READ.has(program) || (args.every((arg) => arg !== null) && (TESTS.get(program)?.(args) ?? false));
}
