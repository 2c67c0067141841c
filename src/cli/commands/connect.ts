import { type Command, Option } from "commander";
import type { KnownProject } from "@/connector/app/sign-in";
import { isLoopback } from "@/lib/platform/loopback";
import { printable } from "@/lib/platform/text/printable";
import { mayAsk, offer } from "../ask";
import { durationUpTo } from "../duration";
import { examples } from "../help";
import { inform, JSON_OPTION, type JsonOption, printResult } from "../output";
import { listPaths } from "../paths";
import { trySample } from "../sample";
import { chooseSharing, describeSharing, type SharingOptions } from "../sharing";

interface Options extends JsonOption, SharingOptions {
  project?: string;
  planMode?: boolean;
  sample?: boolean;
  moved?: boolean;
  commitHooks?: boolean;
  waitLimit?: number;
}

function showCode({ code, link }: { code: string; link: string }) {
  const where = isLoopback(link) ? "in your browser" : "on any device";
  inform(`Open this link ${where}, and confirm the code ${code}:\n\n  ${link}\n\nWaiting for that…`);
}

/** A repository is never sent to a project that nobody chose: `--yes` chooses only when there is just one. */
async function chooseProject<Project extends KnownProject>(known: Project[], options: Options) {
  if (options.yes && known.length === 1) return known[0];
  for (const project of known) {
    const question = `Your repository ${project.repository} is in the project ${project.name}. Connect this one there too?`;
    if (await offer(printable(question), options)) return project;
  }
  if (known.length > 0 && !mayAsk(options)) {
    const names = printable(known.map(({ name }) => name).join(", "));
    inform(`To skip the browser, add --project with a project that this machine is connected to: ${names}\n`);
  }
}

async function agree(addition: string, options: Options) {
  inform(addition);
  return mayAsk(options) ? offer("Go ahead?", options) : options.yes;
}

async function runConnect(address: string | undefined, options: Options) {
  const { requireCheckout } = await import("@/connector/repositories/checkout");
  const { connect } = await import("@/connector/app/connect");
  const checkout = requireCheckout();
  const { config, identity, notes, isFirst, hooksWork, usesClaude } = await connect(checkout, {
    ...options,
    address,
    showCode,
    chooseProject: (known) => chooseProject(known, options),
    chooseSharing: (earlier) => chooseSharing(earlier, options),
    agree: (addition) => agree(addition, options),
    offerPlanMode: () => offer("Start Claude Code in plan mode in this repository?", options),
  });
  const { project, user } = identity;
  const lines = [
    `Connected ${checkout.target.repository} to ${project.name} at ${config.connection.url}, as ${user.name}.`,
    ...notes,
    describeSharing(config.setup.shares, options),
  ];
  if (isFirst && !mayAsk(options)) {
    if (options.sample === undefined) lines.push("To try a review without an agent: countersign connect --sample");
    if (options.planMode === undefined) lines.push("To make plan mode the default: countersign connect --plan-mode");
  }
  const runClaude = hooksWork ? [`Next, run: claude${config.setup.planMode ? "" : " --permission-mode plan"}`] : [];
  const next = usesClaude ? runClaude : ["Next, start your agent in plan mode."];
  const mayTrySample = options.sample ?? (isFirst && mayAsk(options));
  if (!mayTrySample) lines.push(...next);
  const warnings = notes.filter((note) => note.startsWith("Warning: "));
  printResult(
    {
      value: { url: config.connection.url, projectId: project.id, shares: Boolean(config.setup.shares), warnings },
      text: lines.join("\n"),
    },
    options,
  );
  if (!mayTrySample) return;
  if (options.sample || (await offer("Send a sample plan, to try a review?", options)))
    await trySample(config.connection, options);
  for (const line of next) inform(`\n${line}`);
}

export function addConnect(program: Command) {
  program
    .command("connect")
    .description("pair this repository with a server, and add hooks to the agents that are installed")
    .argument("[url]", "the server's address (default: the one that you already use, or http://localhost:4400)")
    .option(
      "-y, --yes",
      "ask nothing: trust Codex's hooks, and join your other repositories' project if there is just one",
    )
    .option("--project <name>", "connect to this project; needs no browser if another of your repositories is in it")
    .addOption(new Option("--private", "keep prompts, messages and source on this machine").conflicts("share"))
    .option("--share", "undo --private; a new repository shares by default, with --yes too")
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
  shared: "Your other repositories use its token too, so that is still valid.",
  kept: "Its token was made in the browser and may be in use elsewhere, so it is still valid.",
  unreachable: "The server could not be reached, so revoke its token in the project's settings.",
};

export function addDisconnect(program: Command) {
  program
    .command("disconnect")
    .description("undo connect for this repository; works offline too")
    .option(...JSON_OPTION)
    .action(async (options: JsonOption) => {
      const { requireCheckout } = await import("@/connector/repositories/checkout");
      const { disconnect } = await import("@/connector/app/disconnect");
      const checkout = requireCheckout();
      const { token, others, warnings } = await disconnect(checkout);
      const { repository } = checkout.target;
      const shared =
        others.length > 0
          ? `The plugin and the connector stay, for:\n${listPaths(others).join("\n")}`
          : "It was your last, so the connector has stopped and the plugin is removed.";
      const lines = token
        ? [`Disconnected ${repository}. ${TOKEN_RESULTS[token]}`, shared]
        : [`${repository} is not connected.`];
      const text = lines.join("\n");
      for (const warning of warnings) inform(`Warning: some of its settings are left. ${warning}`);
      // To a script, a shared token is one more that is kept.
      printResult({ value: { wasConnected: !!token, token: token === "shared" ? "kept" : token }, text }, options);
    });
}
