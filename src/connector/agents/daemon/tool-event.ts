import type { HookInput } from "../hook/protocol";

export interface ToolEvent {
  input: HookInput;
  /** The folder that the session started in. */
  projectFolder?: string;
}

/** The launcher sends this form too. */
export const encodeToolEvent = ({ input, projectFolder = "" }: ToolEvent) =>
  `${projectFolder}\0${JSON.stringify(input)}`;

export function decodeToolEvent(body: string): ToolEvent {
  const end = body.indexOf("\0");
  return { projectFolder: body.slice(0, end), input: JSON.parse(body.slice(end + 1)) };
}
