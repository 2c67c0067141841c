import { z } from "zod";
import type { InputOf, Operation, OutputOf } from "@/lib/platform/operation";
import { REFUSAL_CODES, Refusal } from "@/lib/platform/refusal";
import type { App } from "@/server/platform/context";
import { rooms, socketsIn } from "@/server/platform/realtime/io";

/** The connector did not answer. With `mayHaveRun` it was asked, so the outcome is not known. */
export class ConnectorAway extends Refusal {
  constructor(readonly mayHaveRun: boolean) {
    super(
      "conflict",
      mayHaveRun
        ? "The checkout's connector did not answer in time."
        : "The checkout is offline. Start an agent in it, or run `countersign connector` there.",
    );
  }
}

const refused = z.object({ refusal: z.object({ code: z.enum(REFUSAL_CODES), message: z.string() }) });

/**
 * Runs one operation on a checkout's connector, wherever it is attached. The caller has checked who may.
 * Never call it inside a transaction. It throws the connector's refusal, or `ConnectorAway`.
 */
export async function operateOn<Of extends Operation>(
  { io }: Pick<App, "io">,
  checkoutId: string,
  { name, output, timeoutMs }: Of,
  input: InputOf<Of>,
): Promise<OutputOf<Of>> {
  const room = rooms.checkout(checkoutId);
  const holders = (socketsIn(io, room).length > 0 ? io.local : io).to(room);
  // A server that has just died is waited for too, so an answer can be in hand when the time is up.
  const [answer] = await holders
    .timeout(timeoutMs)
    .emitWithAck("operation", name, input)
    .catch(({ responses }) => (responses?.length ? responses : Promise.reject(new ConnectorAway(true))));
  if (!answer) throw new ConnectorAway(false);
  const { refusal } = refused.safeParse(answer).data ?? {};
  if (refusal) throw new Refusal(refusal.code, refusal.message);
  const checked = z.object({ output: output as z.ZodType }).safeParse(answer);
  if (!checked.success)
    throw new Refusal("conflict", "The connector's answer is not valid. Update Countersign on its machine.");
  return checked.data.output as OutputOf<Of>;
}
