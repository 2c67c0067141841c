import { join } from "node:path";
import type { Machine } from "./machine";
import type { Team } from "./team";

/** Several repositories on one machine, and the commands that are run in them with the team's token. */
export function clonesOn(machine: Machine, { agent, owner }: Team) {
  function at(cwd: string) {
    const git = (...args: string[]) => machine.git("-C", cwd, ...args);
    async function json(args: string[], input?: string) {
      const { code, stdout, stderr } = await machine.cli([...args, "--json"], { env: agent.env, cwd, input });
      return { code, ...(stdout ? JSON.parse(stdout) : { stderr }) };
    }
    async function approve({ id }) {
      const { digest } = await owner.api.review.get.query({ id });
      await owner.api.review.decide.mutate({ id, digest, decision: "approved" });
    }
    return {
      cwd,
      git,
      json,
      approve,
      check: (...args: string[]) => json(["check", ...args]),
      commit(message = "Work") {
        machine.write(join(cwd, "work.txt"), `${message} ${git("rev-list", "--all", "--count")}`);
        git("add", "work.txt");
        git("commit", "-m", message);
      },
      async approvePlan() {
        const review = await json(["plan", "submit", "-"], "# Plan\n\nEdit `work.txt`, and run the tests.");
        await approve(review);
        return review;
      },
    };
  }
  return {
    own: at(machine.repository),
    /** A repository with a history of its own, on its branch `fix`. */
    unrelated(path: string) {
      machine.git("init", "--initial-branch=main", join(machine.folder, path));
      const repository = at(join(machine.folder, path));
      repository.commit(`Start ${path}`);
      repository.git("switch", "-c", "fix");
      repository.commit();
      return repository;
    },
    clone(path: string, { remote = "", depth = 0 } = {}) {
      const shallow = depth ? [`--depth=${depth}`, "--no-single-branch"] : [];
      machine.git("clone", ...shallow, `file://${machine.repository}`, join(machine.folder, path));
      const clone = at(join(machine.folder, path));
      if (remote) clone.git("remote", "set-url", "origin", remote);
      return clone;
    },
  };
}
