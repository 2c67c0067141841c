// Reads only: it repairs nothing, and starts no connector.
import { CLIENT_ADAPTERS } from "@/connector/agents/adapters/client-adapters";
import { type Check, CONNECT_AGAIN, checking, type Finding, failed, skipped } from "@/connector/platform/finding";
import { findCheckout } from "@/connector/repositories/checkout";
import { type CheckoutConfig, readConfig } from "@/connector/repositories/config";
import { findConnection, stateFolderOf } from "@/connector/repositories/connection";
import { checkClaude, checkMcp } from "./agents";
import { checkGit, checkStateFiles } from "./repository";
import { checkConnector, checkServer } from "./server";

type ConfigCheck = (config: CheckoutConfig) => Finding | Promise<Finding>;

const CHECK_GIT = "Install git, and check that `git status` works here.";

export async function runDoctor() {
  // Every other check needs the checkout, which only git can find.
  const found = await checkAll().catch((error): Check[] => [{ name: "git", ...failed(error.message, CHECK_GIT) }]);
  const checks = found.map((check) => ({ ...check, ok: check.status !== "failed" }));
  return { ok: checks.every(({ ok }) => ok), checks };
}

const ABSENT = skipped("It is not installed.");

/** An agent that is not installed has no line. Without a connection, one line stands for all. */
async function checkAgents(withConfig: (name: string, check: ConfigCheck) => Promise<Check>) {
  let isConnected = false;
  const checks = await Promise.all(
    Object.values(CLIENT_ADAPTERS).map(({ checkName, check }) =>
      withConfig(checkName, async (config) => {
        isConnected = true;
        return (await check(config)) ?? ABSENT;
      }),
    ),
  );
  return isConnected ? checks.filter(({ message }) => message !== ABSENT.message) : checks.slice(0, 1);
}

async function checkAll() {
  const checkout = findCheckout();
  const withConfig = (name: string, check: ConfigCheck) =>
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
    checkAgents(withConfig),
    withConfig("mcp", checkMcp),
    withConfig("connector", checkConnector),
    checking("client", () => checkClaude(checkout?.root ?? process.cwd()), "Install Claude Code again."),
    checking("git", () => checkGit(checkout), CHECK_GIT),
    checkout ? checkStateFiles(checkout.worktree) : [],
  ]);
  return found.flat();
}
