// Reads only: it repairs nothing, and starts no connector.
import { findCheckout } from "@/connector/repositories/checkout";
import { type CheckoutConfig, readConfig } from "@/connector/repositories/config";
import { findConnection, stateFolderOf } from "@/connector/repositories/connection";
import { checkClaude, checkMcp } from "./agents";
import { type Check, CONNECT_AGAIN, checking, type Finding, failed, skipped } from "./check";
import { checkHooks } from "./hooks";
import { checkGit, checkStateFiles } from "./repository";
import { checkConnector, checkServer } from "./server";

const CHECK_GIT = "Install git, and check that `git status` works here.";

export async function runDoctor() {
  // Every other check needs the checkout, which only git can find.
  const found = await checkAll().catch((error): Check[] => [{ name: "git", ...failed(error.message, CHECK_GIT) }]);
  const checks = found.map((check) => ({ ...check, ok: check.status !== "failed" }));
  return { ok: checks.every(({ ok }) => ok), checks };
}

async function checkAll() {
  const checkout = findCheckout();
  const withConfig = (name: string, check: (config: CheckoutConfig) => Finding | Promise<Finding>) =>
    checking(name, () => {
      if (!checkout) return skipped("It needs a git repository.");
      const config = readConfig(stateFolderOf(checkout));
      if (config) return check(config);
      return findConnection(checkout)
        ? failed("`countersign connect` has not set this up.", CONNECT_AGAIN)
        : skipped("It needs a connection.");
    });
  const found = await Promise.all([
    checkServer(checkout),
    withConfig("hooks", checkHooks),
    withConfig("mcp", checkMcp),
    withConfig("connector", checkConnector),
    checking("client", () => checkClaude(checkout?.root ?? process.cwd()), "Install Claude Code again."),
    checking("git", () => checkGit(checkout), CHECK_GIT),
    checkout ? checkStateFiles(checkout.worktree) : [],
  ]);
  return found.flat();
}
