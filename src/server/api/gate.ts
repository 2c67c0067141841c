import { bypassField } from "@/lib/gate/bypass";
import { recordBypass } from "../gate/record-bypass";
import { gateState } from "../gate/state";
import { agent, router } from "./trpc";

export const gate = router({
  state: agent.query(({ ctx }) => gateState(ctx)),
  recordBypass: agent.input(bypassField).mutation(({ ctx, input }) => recordBypass(ctx, input)),
});
