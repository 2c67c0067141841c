// Keeps the board in step with a checkout's Dev Flow files, and writes the team's decisions into them.

import { findCheckout } from "@/connector/repositories/checkout";
import type { Client } from "@/connector/repositories/client";
import { failedAs, isOutage } from "@/connector/repositories/request";
import { taskFile, taskNamesIn } from "@/connector/state-files/task-files";
import { digestOf } from "@/lib/platform/digest";
import { groupBy } from "@/lib/platform/group";
import { Refusal } from "@/lib/platform/refusal";
import { taskFileOf } from "@/lib/state-files/devflow/format";
import type { State } from "@/lib/state-files/devflow/schema";
import { withDecision } from "@/lib/state-files/devflow/write-back";
import { faultsOf, type StateFault } from "@/lib/state-files/faults";
import { faultsToShow } from "@/lib/state-files/workbench/view";
import type { Inputs } from "@/server/app/api/router-type";
import { type Reported, stampOf } from "./reported";

const MAX_TASKS = 1_000;

type Found = Inputs["taskFile"]["report"]["found"];
type Copy = { worktree: string; state: State };

const progressOf = ({ state }: Copy) => state.history.at(-1)?.sequence ?? 0;

/** A committed task file exists in several worktrees. Returns the copy with the most history. */
function leadingCopy(worktrees: string[], name: string): Copy | StateFault[] | null {
  const copies: Copy[] = [];
  for (const worktree of worktrees) {
    try {
      const state = taskFile(worktree, name).loadClean()?.value;
      if (state) copies.push({ worktree, state });
    } catch (error) {
      // The invalid copy may be the leading one, so do not fall back to another.
      const where =
        worktrees.length > 1 ? [{ pointer: "", message: `The problem is in the copy in ${worktree}.` }] : [];
      return [...where, ...faultsOf(error)];
    }
  }
  return copies.toSorted((a, b) => progressOf(b) - progressOf(a))[0] ?? null;
}

export class TaskMirror {
  /** The tasks that the server has. Null until it has been asked. */
  #settledAt: Map<string, string | null> | null = null;

  constructor(
    private readonly client: Client,
    private readonly reported: Reported,
  ) {}

  /** Refetches the server's tasks on the next sync. Call it after a reconnection or a decision. */
  askAgain() {
    this.#settledAt = null;
  }

  async sync(checkoutId: string, worktrees: string[]) {
    const isFresh = !this.#settledAt;
    const settledAt = new Map(this.#settledAt);
    this.#settledAt = settledAt;
    try {
      const listed = isFresh ? await this.client.taskFile.list.query({ checkoutId }) : [];
      for (const task of listed) settledAt.set(task.name, task.settledAt);
    } catch (error) {
      this.askAgain();
      throw error;
    }
    const copies = worktrees.flatMap((worktree) => taskNamesIn(worktree).map((name) => ({ name, worktree })));
    const holders = groupBy(copies, ({ name }) => name);
    const names = [...new Set([...settledAt.keys(), ...[...holders.keys()].slice(0, MAX_TASKS)])];

    // One task that cannot be sent or written must not hold up the others.
    const failures: unknown[] = [];
    for (const name of names) {
      const places = (holders.get(name) ?? []).map(({ worktree }) => worktree);
      const stamp = places.map((worktree) => stampOf(worktree, [taskFileOf(name)])).join();
      if (isFresh && !settledAt.get(name)) this.reported.note(name, "unsettled");
      if (this.reported.has(name, stamp)) continue;
      try {
        const copy = leadingCopy(places, name);
        const isValid = copy && "state" in copy;
        if (!isValid && !this.reported.hasLasted(name)) continue;
        if (!isValid || settledAt.get(name) !== digestOf(copy.state)) await this.#send(checkoutId, name, copy);
        settledAt.set(name, null);
        this.reported.note(name, stamp);
      } catch (error) {
        if (isOutage(error)) throw error;
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  async #send(checkoutId: string, name: string, copy: Copy | StateFault[] | null): Promise<unknown> {
    const report = (found: Found) => this.client.taskFile.report.mutate({ checkoutId, name, found });
    if (!copy) return report({ condition: "gone" });
    if (Array.isArray(copy)) return report({ condition: "invalid", faults: faultsToShow(copy) });
    const target = findCheckout(copy.worktree)?.target;
    if (!target) return;
    try {
      const { decision } = await report({ condition: "sound", text: JSON.stringify(copy.state), target });
      // The watcher sees this write, and the next report tells the server that the decision was written.
      if (decision) await taskFile(copy.worktree, name).update((state) => withDecision(state, decision));
    } catch (error) {
      const isAboutFile =
        error instanceof Refusal || (failedAs("refused", error) && [400, 413].includes(error.status ?? 0));
      if (!isAboutFile) throw error;
      const hasMoved = error instanceof Refusal && error.code === "conflict";
      if (!hasMoved) return this.#send(checkoutId, name, [{ pointer: "", message: error.message }]);
    }
  }
}
