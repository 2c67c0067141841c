import type { ReactNode } from "react";
import { describeInvisible, replaceInvisible } from "@/lib/platform/markdown/invisible";

const MARK = "rounded bg-warning-soft px-[0.3em] text-warning outline-dashed outline-1 -outline-offset-1";

/** Other people's plain text, with each invisible or direction-changing character replaced by its name. */
export function Revealed({ text }: { text: string }): ReactNode {
  // NUL counts as invisible and is replaced too, so it is a safe separator.
  const parts = replaceInvisible(text.replaceAll("\r\n", "\n"), (run) => `\0${describeInvisible(run)}\0`).split("\0");
  return parts.map((part, index) =>
    index % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text have no identity but their order.
      <mark key={index} className={MARK}>
        {part}
      </mark>
    ) : (
      part
    ),
  );
}
