interface Circumstances {
  /** Whether the person who confirms is the member who paired the checkout. */
  isHost: boolean;
  executes: boolean;
  teammatesMayApply: boolean;
}

/** Why only the member who paired the checkout can apply this, or null. The page, the server and the connector all check. */
export function needForHost({ isHost, executes, teammatesMayApply }: Circumstances, host: string): string | null {
  if (isHost) return null;
  if (executes) return `This changes what runs or is permitted on their machine, so only ${host} can apply it.`;
  return teammatesMayApply ? null : `Teammates may not apply changes in this checkout, so only ${host} can.`;
}
