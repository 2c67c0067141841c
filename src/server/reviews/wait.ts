import { once } from "node:events";
import { z } from "zod";
import { digestField, idField } from "@/lib/platform/fields";
import { authorize, requireOwnAgent, requireUnrevoked } from "@/server/identity/auth/permissions";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { dueQuestions } from "./asks/due";
import { findReviewFor } from "./find";
import { isSuperseded, type Outcome, outcomeOf } from "./outcome";
import { recordQuestionsSent, recordSent, recordWaitingAgain } from "./report";
import { showWaiter } from "./waiters";

/** Under the idle limit of every client and proxy that we know of. */
const MAX_WAIT_MS = 50_000;

export const waitInput = z.object({
  id: idField,
  /** The version that the agent submitted. With it, the agent cannot be released by the approval of another's text. */
  digest: digestField.optional(),
  waitMs: z.int().min(0).max(MAX_WAIT_MS).default(MAX_WAIT_MS),
  /** When the agent will give up, for the page to show. */
  deadline: z.iso.datetime().optional(),
  /** A reviewer's question ends this wait too. Without it, as for a script, none does. */
  takesQuestions: z.boolean().optional(),
});

/** Answers as soon as the review is no longer pending, or else after `waitMs`. */
export async function waitForOutcome(
  context: Context<AgentActor>,
  { id, digest, waitMs, deadline, takesQuestions }: z.infer<typeof waitInput>,
  hungUp?: AbortSignal,
): Promise<Outcome> {
  const { app, actor } = context;
  const over = new AbortController();
  const end = () => over.abort();
  const timer = setTimeout(end, waitMs);
  for (const signal of [app.stopping, hungUp]) signal?.addEventListener("abort", end, { signal: over.signal });
  const next = (name: string) => once(app.feed.changed, name, { signal: over.signal }).catch(() => {});
  let hideWaiter: (() => void) | undefined;
  try {
    for (;;) {
      // Listening begins before reading, so that no change falls between the two.
      const changed = Promise.race([next(id), next(actor.projectId)]);
      const row = await findReviewFor(context, "propose", id);
      await requireUnrevoked(app.db, actor);
      await authorize(app.db, actor, "propose", row.projectId);
      const superseded = isSuperseded(row.snapshot, digest);
      if (!superseded) requireOwnAgent(actor, row.snapshot);
      const questions = takesQuestions && !superseded && !hungUp?.aborted && (await dueQuestions(app.db, row));
      if (questions) {
        // If a decision has come first, the questions go with it.
        if ((await recordQuestionsSent(context, id, questions.ids)).state !== "pending") continue;
        return { ...(await outcomeOf(context, row)), questions };
      }
      // Even a wait whose time has run out by now has brought the agent back.
      const isBack = takesQuestions && waitMs > 0 && !hideWaiter && !superseded && row.snapshot.state === "pending";
      if (isBack && row.snapshot.isAnswering) await recordWaitingAgain(context, id);
      const isOver = waitMs === 0 || over.signal.aborted || app.stopping.aborted;
      if (isOver || superseded || row.snapshot.state !== "pending") {
        const outcome = await outcomeOf(context, row, superseded);
        if (!hungUp?.aborted) await recordSent(context, row, outcome);
        return outcome;
      }
      hideWaiter ??= await showWaiter(app, id, waitMs, deadline);
      await changed;
    }
  } finally {
    clearTimeout(timer);
    end();
    hideWaiter?.();
  }
}
