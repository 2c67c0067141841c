export interface Check {
  name: string;
  /** A warning leaves the set-up working. A check is skipped if one that it builds on has failed. */
  status: "ok" | "warning" | "failed" | "skipped";
  message: string;
  remedy?: string;
}

export type Finding = Omit<Check, "name">;

export const ok = (message: string): Finding => ({ status: "ok", message });
export const skipped = (message: string): Finding => ({ status: "skipped", message });
export const warning = (message: string, remedy: string): Finding => ({ status: "warning", message, remedy });
export const failed = (message: string, remedy: string): Finding => ({ status: "failed", message, remedy });

export const CONNECT_AGAIN = "Run `countersign connect` here.";

/** Turns an exception into a failed check, so that the other checks still run. */
export async function checking(
  name: string,
  run: () => Finding | Promise<Finding>,
  remedy = CONNECT_AGAIN,
): Promise<Check> {
  try {
    return { name, ...(await run()) };
  } catch (error) {
    return { name, ...failed((error as Error).message, remedy) };
  }
}
