import { listRefreshes } from "@/server/harness/refresh/list";
import { notifySession } from "@/server/harness/refresh/notify";
import { loadInput, receiptInput, recordLoad, recordReceipt } from "@/server/harness/refresh/record";
import { byId, inProject } from "./inputs";
import { agent, anyCaller, person, router } from "./trpc";

export const refresh = router({
  list: anyCaller.input(inProject).query(({ ctx, input }) => listRefreshes(ctx, input)),
  notify: person.input(byId).mutation(({ ctx, input }) => notifySession(ctx, input)),
  loaded: agent.input(loadInput).mutation(({ ctx, input }) => recordLoad(ctx, input)),
  delivered: agent.input(receiptInput).mutation(({ ctx, input }) => recordReceipt(ctx, input)),
});
