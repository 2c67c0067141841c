import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { inform, JSON_OPTION, type JsonOption, printResult } from "../output";

async function inBackground(stateFolder?: string) {
  const { runDaemon } = await import("@/connector/app/daemon/run");
  const { enterStateFolder } = await import("@/connector/repositories/connection");
  if (stateFolder) enterStateFolder(stateFolder);
  // Tell the parent process, if there still is one, that the connector is ready.
  if (await runDaemon(inform, { inBackground: true })) process.send?.("serving", () => {});
  else process.exit(0);
}

async function inForeground({ json }: JsonOption) {
  const { serveInForeground } = await import("@/connector/app/daemon/foreground");
  const { requireCheckout } = await import("@/connector/repositories/checkout");
  const checkout = requireCheckout();
  const isThisOne = await serveInForeground(checkout, inform);
  inform(`The connector for ${checkout.root} is ${isThisOne ? "running" : "already running"}.`);
  if (json) printResult({ value: { alreadyRunning: !isThisOne }, text: "" }, { json });
}

export function addConnector(program: Command) {
  program
    .command("connector")
    .description("run the link between your checkouts and their servers in the foreground")
    .addOption(new Option("--background").hideHelp())
    // How an earlier release's standby starts the connector after an upgrade.
    .addOption(new Option("--state-folder <folder>").hideHelp())
    .option(...JSON_OPTION)
    .action((options: JsonOption & { background?: boolean; stateFolder?: string }) =>
      options.background || options.stateFolder ? inBackground(options.stateFolder) : inForeground(options),
    );
}

export function addPlugin(program: Command) {
  program
    .command("plugin")
    .summary("write the Claude Code plugin for managed settings")
    .description(
      "write the Claude Code plugin to a folder, and print the managed settings that enable it for everybody",
    )
    .argument("<folder>", "where every user of the machine can read it")
    .action(async (folder: string) => {
      const { exportPlugin } = await import("@/connector/agents/adapters/claude/plugin");
      printResult({ value: null, text: JSON.stringify(exportPlugin(resolve(folder)), null, 2) });
    });
}
