import { reportSchema } from "@/lib/harness/engineer/report";
import { proposeInput } from "@/server/harness/change-sets/propose";
import { askEngineer, askInput } from "@/server/harness/engineer/ask";
import { controlEngineer, controlInput } from "@/server/harness/engineer/control";
import { getEngineer, isEngineerOutdated } from "@/server/harness/engineer/get";
import { discardAsEngineer, proposeAsEngineer } from "@/server/harness/engineer/propose";
import { reportEngineer } from "@/server/harness/engineer/report";
import { setEngineerSettings, settingsInput } from "@/server/harness/engineer/settings";
import { submitFixedHarness, submitInput, updateFixedHarness, updateInput } from "@/server/harness/update-fixed";
import { draftInput } from "@/server/issues/draft";
import { draftAsEngineer } from "@/server/issues/draft-as-engineer";
import { byId, inProject } from "./inputs";
import { agent, person, router } from "./trpc";

export const engineer = router({
  get: person.input(inProject).query(({ ctx, input }) => getEngineer(ctx, input)),
  isOutdated: person.input(inProject).query(({ ctx, input }) => isEngineerOutdated(ctx, input)),
  ask: person.input(askInput).mutation(({ ctx, input }) => askEngineer(ctx, input)),
  control: person.input(controlInput).mutation(({ ctx, input }) => controlEngineer(ctx, input)),
  setSettings: person.input(settingsInput).mutation(({ ctx, input }) => setEngineerSettings(ctx, input)),
  report: agent.input(reportSchema).mutation(({ ctx, input }) => reportEngineer(ctx, input)),
  propose: agent.input(proposeInput).mutation(({ ctx, input }) => proposeAsEngineer(ctx, input)),
  discard: agent.input(byId).mutation(({ ctx, input }) => discardAsEngineer(ctx, input)),
  draftIssue: agent.input(draftInput).mutation(({ ctx, input }) => draftAsEngineer(ctx, input)),
});

export const fixedHarness = router({
  update: person.input(updateInput).mutation(({ ctx, input }) => updateFixedHarness(ctx, input)),
  submit: agent.input(submitInput).mutation(({ ctx, input }) => submitFixedHarness(ctx, input)),
});
