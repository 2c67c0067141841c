import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { addBackup, addRestore } from "./commands/backup";
import { addChanges } from "./commands/changes";
import { addCheck } from "./commands/check";
import { addConnect, addDisconnect } from "./commands/connect";
import { addDoctor } from "./commands/doctor";
import { addConnector, addGate } from "./commands/gate";
import { addHarness } from "./commands/harness";
import { addInterview } from "./commands/interview";
import { addIssue } from "./commands/issue";
import { addMcp } from "./commands/mcp";
import { addPlan } from "./commands/plan";
import { addPrivacy } from "./commands/privacy";
import { addResetPassword, addServe, addVerify } from "./commands/server";
import { addState } from "./commands/state";
import { addTask } from "./commands/task";
import { EXIT, inform } from "./output";

// Commands made with `program.command()` inherit these settings.
const program = new Command("countersign")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride();

// Each file in commands/ exports a function that adds its command to the program.
const commands: ((program: Command) => void)[] = [
  addServe,
  addConnect,
  addDisconnect,
  addConnector,
  addPlan,
  addTask,
  addCheck,
  addGate,
  addHarness,
  addChanges,
  addIssue,
  addPrivacy,
  addState,
  addInterview,
  addDoctor,
  addVerify,
  addBackup,
  addRestore,
  addResetPassword,
  addMcp,
];
for (const addTo of commands) addTo(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.success : EXIT.failure);
  inform(`countersign: ${error instanceof Error ? error.message : error}`);
  process.exit(EXIT.failure);
}
