import { bypassField } from "@/lib/identity/projects/bypass";
import { recordBypass } from "@/server/agents/write-gate/record-bypass";
import { writeGateInput, writeGateState } from "@/server/agents/write-gate/state";
import { agent, router } from "./trpc";

export const writeGate = router({
  state: agent.input(writeGateInput.prefault({})).query(({ ctx, input }) => writeGateState(ctx, input)),
  recordBypass: agent.input(bypassField).mutation(({ ctx, input }) => recordBypass(ctx, input)),
});
