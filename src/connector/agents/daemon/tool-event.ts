import { isMake } from "@/lib/agents/makes";
import type { ClientEvent } from "../adapters/hook-adapters";

/** The launcher sends this form too. */
export const encodeToolEvent = ({ projectFolder, make, plansFolder, event }: ClientEvent) =>
  [projectFolder, make, plansFolder, JSON.stringify(event)].join("\0");

export function decodeToolEvent(body: string): ClientEvent {
  const fields = body.split("\0");
  const event = JSON.parse(fields.pop() ?? "");
  const [projectFolder, make, plansFolder] = fields.map((field) => field || undefined);
  if (make !== undefined && !isMake(make)) throw new Error("This agent is not known.");
  return { projectFolder, make, plansFolder, event };
}
