import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { addBackup, addRestore } from "./commands/backup";
import { addChangeSets } from "./commands/change-sets";
import { addCheck } from "./commands/check";
import { addConnect, addDisconnect } from "./commands/connect";
import { addConnector, addPlugin } from "./commands/connector";
import { addDoctor } from "./commands/doctor";
import { addHarness } from "./commands/harness";
import { addInterview } from "./commands/interview";
import { addIssue } from "./commands/issue";
import { addJobs } from "./commands/jobs";
import { addMcp } from "./commands/mcp";
import { addPlan } from "./commands/plan";
import { addPrivacy } from "./commands/privacy";
import { addReply } from "./commands/reply";
import { addResult } from "./commands/result";
import { addResume } from "./commands/resume";
import { addResetPassword, addServe, addVerify } from "./commands/server";
import { addState } from "./commands/state";
import { addStatus } from "./commands/status";
import { addTask } from "./commands/task";
import { addWriteGate } from "./commands/write-gate";
import { addGrouped } from "./help";
import { EXIT, inform } from "./output";

const FIRST_STEPS = `
Run \`countersign serve\` on one machine, then \`countersign connect URL\` in each
repository. Only a person in a browser can approve; no command can.

Exit codes: 0 for yes, 1 for no (not approved, invalid), 2 for a failure.`;

// Commands made with `program.command()` inherit these settings.
const program = new Command("countersign")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .addHelpText("after", FIRST_STEPS)
  .exitOverride();

addGrouped(program, {
  "Get started:": [addServe, addConnect, addStatus, addDoctor, addDisconnect, addPlugin],
  "Propose, for agents and scripts:": [addPlan, addResult, addReply, addChangeSets, addIssue, addTask, addMcp],
  "In a repository:": [addCheck, addWriteGate, addResume, addHarness, addPrivacy, addState, addInterview, addConnector],
  "On the server's machine:": [addBackup, addRestore, addVerify, addJobs, addResetPassword],
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.success : EXIT.failure);
  inform(`countersign: ${error instanceof Error ? error.message : error}`);
  process.exit(EXIT.failure);
}
