import { hostname, userInfo } from "node:os";
import { basename } from "node:path";
import type { Checkout } from "@/connector/repositories/checkout";
import { GitError, git, outputLines } from "@/connector/repositories/git";
import { readRemote } from "@/lib/issues/privacy/project/files";
import type { ProjectNames } from "@/lib/issues/privacy/project/names";

const MAX_COMMITS = 20_000;

/** `git config` exits with 1 when nothing is set. */
const configured = (folder: string, pattern: string) =>
  git(folder, ["config", "--get-regexp", pattern]).then(
    (output) => outputLines(output).map((line) => line.slice(line.indexOf(" ") + 1)),
    (error) => (error instanceof GitError && error.exitCode === 1 ? [] : Promise.reject(error)),
  );

/** An account with no entry in the system's user list, as in many containers, has no name. */
function ownLogin(): string[] {
  try {
    return [userInfo().username];
  } catch {
    return [];
  }
}

/** The names of the project and its people, from git and this machine. Those of `publicRepositories` are left out. */
export async function readIdentity({ worktree, root }: Checkout, publicRepositories: string[]) {
  const [urls, ownNames, refs, log] = await Promise.all([
    configured(worktree, String.raw`^remote\..*\.(push)?url$`),
    configured(worktree, String.raw`^user\.name$`),
    git(worktree, ["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"]),
    git(worktree, ["log", "--all", "--no-show-signature", `-${MAX_COMMITS}`, "--format=%an%x00%cn%x00%ae%x00%s"]),
  ]);
  const publicNames = new Set(publicRepositories.flatMap((repository) => repository.toLowerCase().split("/")));
  const isPrivate = (name: string) => !publicNames.has(name.toLowerCase());
  const remotes = urls.flatMap((url) => readRemote(url) ?? []).filter(({ parts }) => parts.some(isPrivate));
  const commits = outputLines(log).map((line) => line.split("\0"));
  const people = new Set([...ownNames, ...commits.flatMap((fields) => fields.slice(0, 2))]);
  const mailboxes = new Set(commits.map(([, , email = ""]) => email.replace(/^\d+\+|@.*/g, "")));
  const branches = outputLines(refs).map((ref) => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, ""));
  const names: ProjectNames = {
    projects: [basename(root).replace(/\.git$/, ""), ...remotes.flatMap(({ parts }) => parts)].filter(isPrivate),
    remotes: remotes.map(({ parts }) => parts.join("/")),
    people: [...people].filter((name) => !name.endsWith("[bot]")),
    logins: [...ownLogin(), ...mailboxes].filter((login) => !/\[bot\]|^no-?reply$/.test(login)),
    machines: [hostname().replace(/\..*/, "")],
    branches: [...new Set(branches)],
  };
  const subjects = commits.map((fields) => fields[3]).join("\n");
  return { names, isPrivate, hosts: remotes.map(({ host }) => host), urls, subjects };
}
