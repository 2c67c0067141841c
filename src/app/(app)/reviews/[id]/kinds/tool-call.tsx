import type { BodyProps } from ".";

/** Its lines wrap, so that no part of a command is out of sight when it is approved. */
export function ToolCall({ children }: BodyProps) {
  return <div className="md-wrapped">{children}</div>;
}
