import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { listTaskFiles, reportTaskFile, taskFileInput } from "@/server/tasks/mirror/task-file";
import { getWorkbench, reportWorkbench, workbenchInput } from "@/server/tasks/mirror/workbench";
import { answerInput, answerSetup, getSetup } from "../setup/interview";
import { inProject } from "./inputs";
import { agent, anyCaller, person, router } from "./trpc";

export const taskFile = router({
  list: agent.input(z.object({ checkoutId: idField })).query(({ ctx, input }) => listTaskFiles(ctx, input)),
  report: agent.input(taskFileInput).mutation(({ ctx, input }) => reportTaskFile(ctx, input)),
});

export const workbench = router({
  get: anyCaller
    .input(inProject.extend({ worktreeId: idField.optional() }))
    .query(({ ctx, input }) => getWorkbench(ctx, input)),
  report: agent.input(workbenchInput).mutation(({ ctx, input }) => reportWorkbench(ctx, input)),
});

export const setup = router({
  get: anyCaller.input(inProject).query(({ ctx, input }) => getSetup(ctx, input)),
  answer: person.input(answerInput).mutation(({ ctx, input }) => answerSetup(ctx, input)),
});
