// Tools are written against the API's client, so the same ones serve over HTTP here and over stdio beside a checkout.

import type { TRPCClient } from "@trpc/client";
import type { z } from "zod";
import type { Edit, Found } from "@/lib/harness/change-sets/proposal";
import type { Source } from "@/lib/reviews/source";
import type { AppRouter, Inputs } from "../api/router-type";

export interface ToolContext {
  api: TRPCClient<AppRouter>;
  /** The calling session, and its worktree where that is known. */
  source: Source;
  /** Only over stdio: masks the secrets in proposed files, and reads the files that they replace. */
  readBases?(files: Edit[]): Promise<{ files: Edit[]; bases: Found[]; root: string }>;
  /** Only over stdio: submits a plan with its commit and the request behind it. */
  submitPlan?(plan: Inputs["plan"]["submit"]): Promise<{ id: string; digest: string }>;
  /** Only over stdio: adds answers to the request that goes with the session's next plan. */
  recordAnswers?(answers: Record<string, string>): Promise<void>;
  /** Only over stdio: turns the write gate on, before the model is given a question. */
  holdWrites?(): Promise<void>;
  /** For the Harness Engineer: the worktree that its copy was made from, and whether for a bootstrap. */
  engineer?: { worktreeId: string; isBootstrap: boolean };
  /** Aborted when the client gives up on the call. */
  signal: AbortSignal;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  /** Changes nothing on the agent's machine. Claude Code lets only such tools run in plan mode without asking. */
  readOnly: boolean;
  /** A string goes to the model as it is, and anything else as JSON. A thrown error's message becomes a tool error. */
  run(input: z.infer<Input>, context: ToolContext): Promise<unknown>;
}

export const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>) => tool;
