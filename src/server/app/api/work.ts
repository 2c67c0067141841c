import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { announceFinish } from "@/server/activity/notifications/finish";
import { handOffInput, listHandOffs, recordHandOff } from "@/server/agents/hand-offs";
import { listSessions, sessionsInput } from "@/server/agents/sessions/list";
import { reportInput, reportSession } from "@/server/agents/sessions/report";
import * as branch from "@/server/tasks/footprint/check";
import { footprintInput, getFootprint, reportFootprint } from "@/server/tasks/footprint/report";
import { listTallies } from "@/server/tasks/footprint/tallies";
import { agent, anyCaller, creating, router } from "./trpc";

const byTask = z.object({ taskId: idField });

export const session = router({
  list: anyCaller.input(sessionsInput.prefault({})).query(({ ctx, input }) => listSessions(ctx, input)),
  report: agent.input(reportInput).mutation(async ({ ctx, input }) => {
    await reportSession(ctx, input);
    await announceFinish(ctx, input);
  }),
});

export const handOff = router({
  list: anyCaller.input(byTask).query(({ ctx, input }) => listHandOffs(ctx, input)),
  record: agent
    .concat(creating)
    .input(handOffInput)
    .mutation(({ ctx, input }) => recordHandOff(ctx, input)),
});

/** A task's footprint. Released connectors call it by this name. */
export const outcome = router({
  get: anyCaller.input(byTask).query(({ ctx, input }) => getFootprint(ctx, input)),
  tallies: anyCaller.input(z.object({ projectId: idField })).query(({ ctx, input }) => listTallies(ctx, input)),
  report: agent.input(footprintInput).mutation(({ ctx, input }) => reportFootprint(ctx, input)),
});

export const check = router({
  // A mutation only because the list of files is too long for a URL.
  run: agent.input(branch.checkInput).mutation(({ ctx, input }) => branch.check(ctx, input)),
  requestExemption: agent
    .concat(creating)
    .input(branch.exemptionInput)
    .mutation(({ ctx, input }) => branch.requestExemption(ctx, input)),
});
