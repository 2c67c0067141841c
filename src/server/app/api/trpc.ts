import { initTRPC, type TRPC_ERROR_CODE_KEY, TRPCError } from "@trpc/server";
import { ZodError, z } from "zod";
import { requestIdField } from "@/lib/platform/fields";
import { InputRefusal, Refusal, type RefusalCode, refusalOfInput } from "@/lib/platform/refusal";
import { requireCaller } from "@/server/identity/auth/permissions";
import type { Actor } from "@/server/platform/actor";
import type { RequestContext } from "@/server/platform/context";
import { isDiskFull } from "@/server/platform/db/faults";
import { log } from "@/server/platform/log";

const CODES: Record<RefusalCode, TRPC_ERROR_CODE_KEY> = {
  unauthenticated: "UNAUTHORIZED",
  forbidden: "FORBIDDEN",
  not_found: "NOT_FOUND",
  conflict: "CONFLICT",
  invalid: "BAD_REQUEST",
  too_large: "PAYLOAD_TOO_LARGE",
  too_many: "TOO_MANY_REQUESTS",
  unavailable: "SERVICE_UNAVAILABLE",
};

/** What a caller may be told. An unexpected error's message can hold stored values, so it goes only to the log. */
export function publicErrorOf(cause: unknown): TRPCError {
  const refusal = cause instanceof ZodError ? refusalOfInput(cause) : cause;
  if (refusal instanceof Refusal)
    return new TRPCError({ code: CODES[refusal.code], message: refusal.message, cause: refusal });
  log.error({ err: cause }, "A request failed.");
  if (isDiskFull(cause)) {
    // This code tells a connector to keep its unsent data and retry.
    const message = "The disk is full, so this was not stored. Ask the server's operator to free some space.";
    return new TRPCError({ code: CODES.unavailable, message });
  }
  const message = "The server could not do this. Try again; its log has the cause.";
  return new TRPCError({ code: "INTERNAL_SERVER_ERROR", message });
}

/** Which input was wrong, for a script. */
export const fieldOf = ({ cause }: TRPCError) => (cause instanceof InputRefusal ? cause.field : undefined);

const t = initTRPC.context<RequestContext>().create({
  isDev: false,
  errorFormatter: ({ shape, error }) => ({ ...shape, data: { ...shape.data, field: fieldOf(error) } }),
});

export const { router, createCallerFactory } = t;

/** For the few procedures that take a link or sign somebody in. */
export const open = t.procedure.use(async ({ next }) => {
  const result = await next();
  if (result.ok) return result;
  const { error } = result;
  throw error.code === "INTERNAL_SERVER_ERROR" || error.cause instanceof ZodError ? publicErrorOf(error.cause) : error;
});

const calledBy = <Kind extends Actor["kind"]>(...kinds: Kind[]) =>
  open.use(({ ctx, next }) => next({ ctx: { actor: requireCaller(ctx.actor, kinds) } }));

export const anyCaller = calledBy("member", "agent");
export const person = calledBy("member");
export const agent = calledBy("agent");

/** For a procedure that creates something in one `write`: the same `requestId` from the same caller gives the same result. */
export const creating = t.procedure
  .input(z.object({ requestId: requestIdField }))
  .use(async ({ input: { requestId: id, ...input }, path: procedure, getRawInput, next }) =>
    next({ input, ctx: { request: id ? { id, procedure, input: await getRawInput() } : undefined } }),
  );
