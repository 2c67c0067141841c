import { INSTALLERS } from "../installers";
import { managedFiles } from "../ownership";
import { FILE_KINDS } from "../paths";
import { type Fault, ruleInHarness } from "./rule";

export const UPDATE = "Apply the fixed harness update.";

const FAULTS = {
  malformed: [
    "warning",
    "is malformed",
    "Leave one BEGIN followed by one END. Until then an update could delete your own text.",
  ],
  missing: ["warning", "is missing", UPDATE],
  edited: [
    "warning",
    "was edited by hand",
    "Move your text into a part that the project owns. The next update overwrites it.",
  ],
  outdated: ["warning", "is outdated", UPDATE],
  newer: ["info", "is newer than the installer", "Update the installer on this machine."],
} satisfies Record<string, [Fault["severity"], string, string]>;

export const managedRule = ruleInHarness("managed", FILE_KINDS, function* (file, harness) {
  const managed = managedFiles(harness).get(file);
  if (!managed || managed.status === "current" || managed.status === "unknown" || file.config.syntaxError) return;
  const { installer, ownership, status, reason, line } = managed;
  const [severity, state, remedy] = FAULTS[status];
  const part = ownership === "managed-block" ? "block" : ownership === "json-merge" ? "part of the settings" : "file";
  yield { severity, line, message: `${INSTALLERS[installer].label}'s ${part} ${state}. ${reason}`, remedy };
});
