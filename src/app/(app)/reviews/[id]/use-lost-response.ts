import { useEffect, useEffectEvent, useState } from "react";
import { useConnection } from "@/components/platform/data/connection";
import { codeOf } from "@/components/platform/data/trpc";

type Failure = { message: string };
type Mutation<Input> = { error: Failure | null; variables: Input | undefined; reset: () => void };

/** The request got no answer, so it may or may not have been carried out. */
export const isLost = (error: Failure | null) => error !== null && !codeOf(error);

/**
 * Returns the error to show for a mutation. If the response was lost but live data shows that the mutation took effect,
 * hides the error and calls `onHappened`.
 */
export function useLostResponse<Input>(
  { error, variables, reset }: Mutation<Input>,
  hasHappened: (input: Input) => boolean,
  onHappened?: (input: Input) => void,
): Failure | null {
  const isDone = isLost(error) && hasHappened(variables as Input);
  const finish = useEffectEvent(() => {
    onHappened?.(variables as Input);
    reset();
  });
  useEffect(() => void (isDone && finish()), [isDone]);

  // After a reconnect the page shows the real result, so hide the error.
  const [outdated, setOutdated] = useState<Failure | null>(null);
  const outdate = useEffectEvent(() => isLost(error) && setOutdated(error));
  const isLive = useConnection() === "live";
  useEffect(() => void (isLive && outdate()), [isLive]);
  return isDone || error === outdated ? null : error;
}
