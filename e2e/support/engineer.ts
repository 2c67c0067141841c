// A connector that can start a Harness Engineer. Its PATH holds nothing of this machine's but git, and its `claude`
// is the pinned client with an emptied environment, a scratch home, a dummy key and the scripted model.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolPath } from "../../scripts/test-tools.mjs";
import { shellQuote } from "../../src/lib/platform/text/shell-quote";
import { scriptedEnvironment } from "./claude";
import { eventually } from "./eventually";
import { studioOf } from "./harness";
import type { Machine } from "./machine";
import { type Step, startModel } from "./model";
import type { Person, Team } from "./team";

export const callTool = (name: string, input: object) => ({ tool: `mcp__countersign__${name}`, input });

export async function hostEngineer(machine: Machine, team: Team) {
  const { owner, projectId } = team;
  const model = await startModel();
  const bin = join(machine.folder, "bin");
  mkdirSync(bin);
  symlinkSync(execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim(), join(bin, "git"));
  const installClaude = (script: string) =>
    writeFileSync(join(bin, "claude"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const variables = Object.entries({ ...scriptedEnvironment(machine.home, model.url), PATH: bin });
  const assignments = variables.map(([name, value]) => shellQuote(`${name}=${value}`)).join(" ");
  const pinned = `exec /usr/bin/env -i ${assignments} ${shellQuote(toolPath("claude"))} "$@"`;
  installClaude(pinned);

  const env = { PATH: bin };
  const connect = () => machine.connect({ env: { ...team.agent.env, ...env } });
  await connect();
  const { id: worktreeId } = await eventually(() => studioOf(team).scanOf(machine.repository));
  const get = () => owner.api.engineer.get.query({ projectId });
  const send = (text: string, more = {}, person: Person = owner) =>
    person.api.engineer.ask.mutate({ projectId, worktreeId, text, ...more });
  const once = (status: string) => eventually(async () => get().then((chat) => chat.state.status === status && chat));

  return {
    model,
    bin,
    /** For an agent whose hooks could start the connector again. */
    env,
    worktreeId,
    pinned,
    installClaude,
    connect,
    get,
    send,
    once,
    control: (control, person: Person = owner) => person.api.engineer.control.mutate({ projectId, control }),
    /** Runs one whole turn. Gives the chat, and what the model was sent during it. */
    async turn(script: Step[], ...message: Parameters<typeof send>) {
      const from = model.requests.length;
      model.script.push(...script);
      await send(...message);
      const chat = await once("ready");
      return { ...chat, requests: model.requests.slice(from) };
    },
  };
}

export type HostedEngineer = Awaited<ReturnType<typeof hostEngineer>>;
