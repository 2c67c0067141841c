import { ZodError } from "zod";
import type { Scanning } from "@/connector/harness/scanning";
import type { Link } from "@/connector/repositories/link";
import type { Site } from "@/connector/repositories/setup";
import {
  type Answer,
  type InputOf,
  MAX_ANSWER_BYTES,
  OPERATIONS,
  type OperationName,
  type OutputOf,
} from "@/lib/app/operations";
import { describeSize } from "@/lib/platform/limits";
import { Refusal, refusalOfInput } from "@/lib/platform/refusal";

/** What an operation works with. Operations run on the thread that answers the gate, so they must not block it. */
export interface Connector {
  site: Site;
  link: Link;
  scanning: Scanning;
  log(message: string): void;
}

export type Handlers = {
  [Name in OperationName]: (connector: Connector, input: InputOf<Name>) => Promise<OutputOf<Name>>;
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
