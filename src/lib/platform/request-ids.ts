// `randomUUID` is missing from pages that are served over plain HTTP.
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The request ids of the calls that have not succeeded yet. */
const unanswered = new Map<string, string>();

/**
 * Adds a `requestId` to a mutation's input. The same call has the same id until `succeeded` is called,
 * so trying again after a lost answer creates nothing twice.
 */
export function withRequestId(procedure: string, input: unknown) {
  if (typeof input !== "object") return { input, succeeded() {} };
  const call = JSON.stringify([procedure, input]);
  const requestId = unanswered.get(call) ?? randomId();
  unanswered.set(call, requestId);
  return { input: { requestId, ...input }, succeeded: () => void unanswered.delete(call) };
}
