import { type Make, traitsOf } from "@/lib/agents/makes";

/** Stands where the reply box would be. */
export const TerminalOnly = ({ make }: { make?: Make }) => (
  <p className="text-muted text-sm">{traitsOf(make).name} takes no messages from here. Write to it in its terminal.</p>
);
