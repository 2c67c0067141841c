import { join } from "node:path";
import { readIfPresent } from "@/connector/platform/files";
import type { Checkout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import { findConnection } from "@/connector/repositories/connection";

/** Each entry is a file, a pattern in it that shows there are tests, and the command that runs them. */
const TEST_RUNNERS: [string, RegExp, string][] = [
  ["package.json", /"scripts"\s*:\s*\{(?:[^"}]|"(?:[^"\\]|\\.)*")*?"test"\s*:\s*"(?!"|echo\b|exit\b)/, "npm test"],
  ["Makefile", /^test\s*:(?!=)/m, "make test"],
  ["pyproject.toml", /\bpytest\b/, "pytest"],
  ["pytest.ini", /^/, "pytest"],
  ["Cargo.toml", /^/, "cargo test"],
  ["go.mod", /^/, "go test ./..."],
];

async function commandsOfTeam(checkout: Checkout): Promise<string[]> {
  const connection = findConnection(checkout);
  const asking = connection && createClient(connection).task.settings.query({}, { signal: AbortSignal.timeout(3_000) });
  return (await asking?.catch(() => null))?.acceptanceCommands ?? [];
}

/** The acceptance commands, and where they were found. Null if there are none. */
export async function findAcceptance(checkout: Checkout, given: string[]) {
  if (given.length > 0) return { commands: given, source: "--acceptance" };
  const commands = await commandsOfTeam(checkout);
  if (commands.length > 0) return { commands, source: "the project's settings" };
  const [source, , command] =
    TEST_RUNNERS.find(([file, sign]) => {
      const text = readIfPresent(join(checkout.worktree, file));
      return text !== null && sign.test(text);
    }) ?? [];
  return source && command ? { commands: [command], source } : null;
}
