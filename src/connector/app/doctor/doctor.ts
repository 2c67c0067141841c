// Reads only: it repairs nothing, and starts no connector.
import { findCheckout } from "@/connector/repositories/checkout";
import { findConnection, stateFolderOf } from "@/connector/repositories/connection";
import { readSite, type Site } from "@/connector/repositories/setup";
import { checkClaude, checkHooks, checkMcp } from "./agents";
import { CONNECT_AGAIN, checking, type Finding, failed, skipped } from "./check";
import { checkGit, checkStateFiles } from "./repository";
import { checkConnector, checkServer } from "./server";

export async function runDoctor() {
  const checkout = findCheckout();
  const onSite = (name: string, check: (site: Site) => Finding | Promise<Finding>) =>
    checking(name, () => {
      if (!checkout) return skipped("It needs a git repository.");
      const site = readSite(stateFolderOf(checkout));
      if (site) return check(site);
      return findConnection(checkout)
        ? failed("`countersign connect` has not set this up.", CONNECT_AGAIN)
        : skipped("It needs a connection.");
    });
  const found = await Promise.all([
    checkServer(checkout),
    onSite("hooks", checkHooks),
    onSite("mcp", checkMcp),
    onSite("connector", checkConnector),
    checking("client", () => checkClaude(checkout?.root ?? process.cwd()), "Install Claude Code again."),
    checking("git", () => checkGit(checkout), "Install git, and check that `git status` works here."),
    checkout ? checkStateFiles(checkout.worktree) : [],
  ]);
  const checks = found.flat().map((check) => ({ ...check, ok: check.status !== "failed" }));
  return { ok: checks.every(({ ok }) => ok), checks };
}
