import { ZodError } from "zod";
import type { Connector } from "@/connector/harness/connector";
import { OPERATIONS, type OperationName } from "@/lib/app/operations";
import { describeSize } from "@/lib/platform/limits";
import { type Answer, type InputOf, MAX_ANSWER_BYTES, type OutputOf } from "@/lib/platform/operation";
import { Refusal, refusalOfInput } from "@/lib/platform/refusal";

export type Handlers = {
  [Name in OperationName]: (
    connector: Connector,
    input: InputOf<(typeof OPERATIONS)[Name]>,
  ) => Promise<OutputOf<(typeof OPERATIONS)[Name]>>;
};

async function run(handlers: Handlers, connector: Connector, name: string, input: unknown) {
  if (!Object.hasOwn(OPERATIONS, name)) {
    throw new Refusal(
      "not_found",
      "This checkout's connector does not know the operation. Update Countersign on its machine.",
    );
  }
  const handle = handlers[name as OperationName] as (connector: Connector, input: unknown) => Promise<unknown>;
  const output = await handle(connector, OPERATIONS[name as OperationName].input.parse(input));
  if (Buffer.byteLength(JSON.stringify(output)) <= MAX_ANSWER_BYTES) return output;
  throw new Refusal("too_large", `The connector's answer is over the limit of ${describeSize(MAX_ANSWER_BYTES)}.`);
}

export async function answerOperation(
  handlers: Handlers,
  connector: Connector,
  name: string,
  input: unknown,
): Promise<Answer> {
  try {
    return { output: await run(handlers, connector, name, input) };
  } catch (error) {
    const refusal = error instanceof ZodError ? refusalOfInput(error) : error;
    if (refusal instanceof Refusal) return { refusal: { code: refusal.code, message: refusal.message.slice(0, 4096) } };
    // An unexpected error can quote a private file, so it stays on this machine.
    connector.log(`${name} failed: ${(error as Error).message}`);
    return { refusal: { code: "conflict", message: "The connector could not do this. Its log has the cause." } };
  }
}
