import { reportSchema } from "@/lib/engineer/report";
import { proposeInput } from "../changes/propose";
import { askEngineer, askInput } from "../engineer/ask";
import { controlEngineer, controlInput } from "../engineer/control";
import { getEngineer, isEngineerOutdated } from "../engineer/get";
import { discardAsEngineer, draftAsEngineer, proposeAsEngineer } from "../engineer/propose";
import { reportEngineer } from "../engineer/report";
import { setEngineerSettings, settingsInput } from "../engineer/settings";
import { submitFixedHarness, submitInput, updateFixedHarness, updateInput } from "../fixed/update";
import { draftInput } from "../issue/draft";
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
