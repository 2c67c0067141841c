import { z } from "zod";
import type { InputOf, Operation, OutputOf } from "@/lib/platform/operation";
import { REFUSAL_CODES, Refusal } from "@/lib/platform/refusal";
import type { App } from "@/server/platform/context";
import { rooms, socketsIn } from "@/server/platform/realtime/io";

/** The connector did not answer. With `mayHaveRun` the request was sent, so it may have taken effect. */
export class ConnectorUnavailable extends Refusal {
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
 * Runs one operation on a checkout's connector, wherever it is attached. The caller checks permission.
 * Never call it inside a transaction. It throws the connector's refusal, or `ConnectorUnavailable`.
 */
export async function operateOn<Of extends Operation>(
  { io }: Pick<App, "io">,
  checkoutId: string,
  { name, output, timeoutMs }: Of,
  input: InputOf<Of>,
): Promise<OutputOf<Of>> {
  const room = rooms.checkout(checkoutId);
  const holders = (socketsIn(io, room).length > 0 ? io.local : io).to(room);
  // socket.io also waits for a server that has just died, so a timeout can still carry the answer.
  const [answer] = await holders
    .timeout(timeoutMs)
    .emitWithAck("operation", name, input)
    .catch(({ responses }) => (responses?.length ? responses : Promise.reject(new ConnectorUnavailable(true))));
  if (!answer) throw new ConnectorUnavailable(false);
  const { refusal } = refused.safeParse(answer).data ?? {};
  if (refusal) throw new Refusal(refusal.code, refusal.message);
  const checked = z.object({ output: output as z.ZodType }).safeParse(answer);
  if (!checked.success)
    throw new Refusal("conflict", "The connector's answer is not valid. Update Countersign on its machine.");
  return checked.data.output as OutputOf<Of>;
}
