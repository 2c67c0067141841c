import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { commitAll, installVcm, vcmLike } from "../../support/harness";
import { unpack } from "../../support/packs";

test("a hand edit that a shallow clone or a squash hides is not called outdated", async ({ machine }) => {
  const CODER = ".claude/agents/coder.md";
  const PATH = installVcm(machine, "0.6.0", vcmLike("0.6.0", "The new rule."));
  async function statusIn(cwd: string) {
    const { stdout } = await machine.cli(["harness", "status", "--json"], { cwd, env: { PATH } });
    return JSON.parse(stdout).files.find(({ path }) => path === CODER).status;
  }
  machine.git("switch", "-c", "vcm");
  unpack(vcmLike("0.5.0", "The old rule."), machine.repository);
  commitAll(machine, "Install VCM");
  machine.write(CODER, machine.read(CODER).replace("Wait", "Hurry"));
  commitAll(machine, "Edit a block");
  expect(await statusIn(machine.repository)).toBe("edited");

  const shallow = join(machine.folder, "shallow");
  machine.git("clone", "--depth=1", `file://${machine.repository}`, shallow);
  expect(await statusIn(shallow)).toBe("unknown");

  machine.git("switch", "main");
  machine.git("merge", "--squash", "vcm");
  machine.git("commit", "--no-edit");
  expect(await statusIn(machine.repository)).toBe("unknown");
  machine.git("commit", "--amend", "-m", "Install VCM (#12)");
  expect(await statusIn(machine.repository)).toBe("unknown");
});
