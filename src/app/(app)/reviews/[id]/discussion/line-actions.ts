import type { Notes } from "@/components/reviews/diff/types";
import { quoteOfLine } from "@/lib/reviews/comments/line-quote";
import type { DiscussionState } from "./use-discussion";

/** What pressing a file's line does. It takes a ref, so that a change to the discussion renders no line again. */
export const lineActions = (latest: {
  current: DiscussionState;
}): Pick<Notes<{ path: string }>, "onOpen" | "onComment"> => ({
  onOpen(ids) {
    const { actions, activeId = "" } = latest.current;
    actions.open(ids[(ids.indexOf(activeId) + 1) % ids.length] as string);
  },
  onComment({ path }, line, text) {
    const side = line.after ? "after" : "before";
    const file = { path, side, line: line[side] ?? 1 } as const;
    latest.current.beginDraft({ quote: quoteOfLine(text), prefix: "", suffix: "", start: 0, file }, false);
  },
});
