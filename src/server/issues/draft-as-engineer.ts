import type { z } from "zod";
import { proposeForRequesters } from "@/server/harness/engineer/propose";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { type draftInput, draftIssue } from "./draft";

export const draftAsEngineer = (context: Context<AgentActor>, input: z.infer<typeof draftInput>) =>
  proposeForRequesters(context, (coAuthorIds) =>
    draftIssue(context, { ...input, origin: "engineer" }, { coAuthorIds }),
  );
