import type { Command } from "commander";
import { isLoopback } from "@/lib/platform/loopback";
import { durationUpTo } from "../duration";
import { examples } from "../help";
import { inform, JSON_OPTION, type JsonOption, printResult } from "../output";
import { trySample } from "../sample";

interface Options extends JsonOption {
  planMode?: boolean;
  sample?: boolean;
  moved?: boolean;
  commitHooks?: boolean;
  waitLimit?: number;
}

const isInteractive = () => process.stdin.isTTY && process.stderr.isTTY;

/** With nobody at the terminal, the answer is no. */
async function offer(question: string): Promise<boolean> {
  if (!isInteractive()) return false;
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [Y/n] `).catch(() => "no");
  terminal.close();
  return /^(y|$)/i.test(answer.trim());
}

function showCode({ code, link }: { code: string; link: string }) {
  const where = isLoopback(link) ? "in your browser" : "on any device";
  inform(`Open this link ${where}, and confirm the code ${code}:\n\n  ${link}\n\nWaiting for that…`);
}

async function runConnect(address: string | undefined, options: Options) {
  const { requireCheckout } = await import("@/connector/repositories/checkout");
  const { connect } = await import("@/connector/app/connect");
  const checkout = requireCheckout();
  const { config, identity, notes, isFirst } = await connect(checkout, {
    ...options,
    address,
    showCode,
    offerPlanMode: () => offer("Start Claude Code in plan mode in this repository?"),
  });
  const { project, user } = identity;
  const lines = [
    `Connected ${checkout.target.repository} to ${project.name} at ${config.connection.url}, as ${user.name}.`,
    ...notes,
  ];
  if (isFirst && !isInteractive()) {
    if (options.sample === undefined) lines.push("To try a review without an agent: countersign connect --sample");
    if (options.planMode === undefined) lines.push("To make plan mode the default: countersign connect --plan-mode");
  }
  lines.push(`Next, run: claude${config.setup.planMode ? "" : " --permission-mode plan"}`);
  printResult({ value: { url: config.connection.url, projectId: project.id }, text: lines.join("\n") }, options);
  if (options.sample ?? (isFirst && (await offer("Send a sample plan, to try a review?")))) {
    await trySample(config.connection, options);
  }
}

export function addConnect(program: Command) {
  program
    .command("connect")
    .description("pair this repository with a server, and install its hooks")
    .argument("[url]", "the server's address (default: the last one used here, or http://localhost:4400)")
    .option("--moved", "the same server has moved to this address: keep the pairing, and send its token there")
    .option("--plan-mode", "start Claude Code in plan mode in this repository")
    .option("--no-plan-mode", "undo --plan-mode, and do not offer it")
    .option("--sample", "send a sample plan, and wait for the decision")
    .option("--no-sample", "do not offer a sample plan")
    .option("--commit-hooks", "add a hook to .claude/settings.json that tells teammates how to join")
    .option("--wait-limit <duration>", "how long an agent waits for a decision (default: 24h)", durationUpTo("14d"))
    .option(...JSON_OPTION)
    .addHelpText(...examples("connect https://countersign.example.com --plan-mode", "connect --sample"))
    .action(runConnect);
}

const TOKEN_RESULTS = {
  revoked: "Its token is revoked.",
  kept: "Its token was made in the browser and may be in use elsewhere, so it is still valid.",
  unreachable: "The server could not be reached, so revoke its token in the project's settings.",
};

export function addDisconnect(program: Command) {
  program
    .command("disconnect")
    .description("undo connect; works offline too")
    .option(...JSON_OPTION)
    .action(async (options: JsonOption) => {
      const { requireCheckout } = await import("@/connector/repositories/checkout");
      const { disconnect } = await import("@/connector/app/disconnect");
      const checkout = requireCheckout();
      const tokenResult = await disconnect(checkout);
      const { repository } = checkout.target;
      const text = tokenResult
        ? `Disconnected ${repository}. ${TOKEN_RESULTS[tokenResult]}`
        : `${repository} is not connected.`;
      printResult({ value: { wasConnected: !!tokenResult, token: tokenResult ?? null }, text }, options);
    });
}
