import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { findMachineName, machineNameInput } from "@/server/harness/checkouts/machine-name";
import {
  joinInput,
  joinRepository,
  listRepositories,
  separateInput,
  separateRepository,
} from "@/server/repositories/repositories";
import { agent, anyCaller, person, router } from "./trpc";

export const repository = router({
  list: anyCaller
    .input(z.object({ projectId: idField.optional() }).prefault({}))
    .query(({ ctx, input }) => listRepositories(ctx, input)),
  join: person.input(joinInput).mutation(({ ctx, input }) => joinRepository(ctx, input)),
  separate: person.input(separateInput).mutation(({ ctx, input }) => separateRepository(ctx, input)),
});

export const machine = router({
  findName: agent.input(machineNameInput).mutation(({ ctx, input }) => findMachineName(ctx, input)),
});
