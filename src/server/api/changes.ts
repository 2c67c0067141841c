import { proposeChanges, proposeInput } from "../changes/propose";
import { anyCaller, router } from "./trpc";

export const changeSet = router({
  propose: anyCaller.input(proposeInput).mutation(({ ctx, input }) => proposeChanges(ctx, input)),
});
