import { bypassField } from "@/lib/identity/projects/bypass";
import { recordBypass } from "@/server/agents/write-gate/record-bypass";
import { gateInput, gateState } from "@/server/agents/write-gate/state";
import { agent, router } from "./trpc";

export const gate = router({
  state: agent.input(gateInput.prefault({})).query(({ ctx, input }) => gateState(ctx, input)),
  recordBypass: agent.input(bypassField).mutation(({ ctx, input }) => recordBypass(ctx, input)),
});
