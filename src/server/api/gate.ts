import { bypassField } from "@/lib/gate/bypass";
import { recordBypass } from "../gate/record-bypass";
import { gateInput, gateState } from "../gate/state";
import { agent, router } from "./trpc";

export const gate = router({
  state: agent.input(gateInput.prefault({})).query(({ ctx, input }) => gateState(ctx, input)),
  recordBypass: agent.input(bypassField).mutation(({ ctx, input }) => recordBypass(ctx, input)),
});
