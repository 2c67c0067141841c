import { join } from "node:path";
import { readIfPresent } from "@/connector/platform/files";
import { configFolder } from "@/connector/repositories/connection";
import { editJsonFile, readJsonFile } from "../../install/json-file";
import { type Hooks, WAIT_SECONDS, withHooks } from "../../install/settings-file";
import type { ClientAdapter } from "../adapter";
import {
  adapterFor,
  type Fault,
  holdsHooks,
  hookWords,
  isOurCommand,
  lineOf,
  namesLauncher,
  notCurrent,
  requireShape,
} from "../hooked-client";
import { codexConfigFile, codexFolder, codexMcp, editConfig, toolTimeoutMs } from "./config";
import { endTurn, send, startWork } from "./steering";
import { isTrustedIn, listOurHooks, withoutOurTrust, withTrustIn } from "./trust";

const hooksFile = () => join(codexFolder(), "hooks.json");
const presentHooks = (): Hooks => readJsonFile(hooksFile()).hooks;

const UNTRUSTED: Fault = {
  message: "It skips Countersign's hooks, because they are not trusted or are turned off.",
  remedy: "Run `countersign connect --yes` with `codex` on the PATH, or trust them under /hooks in Codex.",
};

/** A change to any of this needs its user's trust again, so it names no server and no release. */
function wantedHooks(): Hooks {
  const run = (job: Parameters<typeof hookWords>[1], timeout: number, options = {}, more: string[] = []) => [
    {
      hooks: [
        { type: "command" as const, command: `exec ${lineOf(hookWords("codex", job, ...more))}`, timeout, ...options },
      ],
    },
  ];
  // Otherwise Codex would cut long feedback short.
  const uncut = { additionalContextLimit: 0 };
  return {
    SessionStart: run("session", 60),
    UserPromptSubmit: run("session", 60, { ...uncut, onFailure: "block" }, ["--event", "prompt"]),
    PreToolUse: run("gated", 30, { onFailure: "block" }),
    PermissionRequest: run("session", WAIT_SECONDS, { statusMessage: "Waiting for an answer in Countersign" }),
    PostToolUse: run("prompts", 30, uncut),
    Stop: run("session", WAIT_SECONDS, {
      statusMessage: "Reporting to Countersign, which holds any plan until it is reviewed",
    }),
    Interrupt: run("session", 3),
    SessionEnd: run("session", 3),
  };
}

const setHooks = (wanted: Hooks) =>
  editJsonFile(configFolder(), hooksFile(), (text, editor) => withHooks(text, editor, isOurCommand, wanted));

function changeConfig(change: (text: string) => string) {
  const obstacle = editConfig(change);
  if (obstacle) throw new Error(obstacle);
}

function remove() {
  if (!namesLauncher(hooksFile())) return;
  const before = presentHooks();
  setHooks({});
  changeConfig((text) => withoutOurTrust(text, hooksFile(), before, presentHooks()));
}

const hooked = adapterFor({
  make: "codex",
  testedVersion: "0.177.4",
  folder: codexFolder,
  additions: () => `hooks to ${hooksFile()}, and marks them as trusted in ${codexConfigFile()}`,
  remove,

  async add({ program, root, mayTrust }) {
    if (!holdsHooks(presentHooks(), wantedHooks())) {
      requireShape(hooksFile(), readJsonFile(hooksFile()), wantedHooks());
      remove();
      setHooks(wantedHooks());
    }
    if (!mayTrust || !program) return;
    const hooks = await listOurHooks(program, root);
    if (hooks.length === 0) throw new Error(`It loads no hooks from ${hooksFile()}. Its settings may turn them off.`);
    changeConfig((text) => withTrustIn(text, hooks));
  },

  fault() {
    if (!holdsHooks(presentHooks(), wantedHooks())) return notCurrent(hooksFile());
    return isTrustedIn(readIfPresent(codexConfigFile()) ?? "", hooksFile(), presentHooks()) ? null : UNTRUSTED;
  },

  async faultSeenBy(program, root) {
    const hooks = await listOurHooks(program, root).catch(() => []);
    const running = hooks.filter(({ enabled, trustStatus }) => enabled && trustStatus === "trusted");
    return running.length >= Object.keys(wantedHooks()).length ? null : UNTRUSTED;
  },
});

export const codexClient: ClientAdapter = {
  ...hooked,
  steps: [codexMcp, ...hooked.steps],
  toolTimeoutMs,
  send,
  startWork,
  endTurn,
};
