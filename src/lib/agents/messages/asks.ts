import { withoutFences } from "@/lib/platform/markdown/fenced";
import { endingOf } from "./ending";

/** A question is at the end of a message, though its options or a closing remark may follow it. */
const ENDING_LENGTH = 800;

const CODE_OR_ADDRESS = /`[^`\n]*`|\bhttps?:\/\/[^\s?]*(\?\S+)?/g;
const QUESTION_MARK = /\?(?=["'”’»)*_\]]*(\s|$))|[？؟]/;
const REQUEST =
  /\b(let me know (which|whether|how|what)|tell me (which|whether|how|what)|please (confirm|choose|pick|decide|advise|clarify|provide)|(waiting for|awaiting|i need) your)\b/i;

const PARAGRAPH_BREAK = /\n\s*\n/;
/** A paragraph with a list item, or one that introduces the next. */
const OPTIONS = /^ *([-*+]|\w{1,2}[.)]) |:[*_]*$/m;
const MAX_SHOWN = 1_200;

/** Whether an agent's closing message asks its user something. A question mark in code or in an address does not. */
export function asksSomething(message: string): boolean {
  const ending = withoutFences(message).trimEnd().slice(-ENDING_LENGTH).replace(CODE_OR_ADDRESS, "code");
  return QUESTION_MARK.test(ending) || REQUEST.test(ending);
}

/** The question, with the options before it and whatever follows it, as Markdown. */
export function questionIn(message: string): string {
  const paragraphs = withoutFences(message)
    .trimEnd()
    .slice(-2 * ENDING_LENGTH)
    .split(PARAGRAPH_BREAK);
  let first = paragraphs.findIndex(
    (paragraph, index) => asksSomething(paragraph) && paragraphs.slice(index + 1).join("").length < ENDING_LENGTH,
  );
  while (first > 0 && OPTIONS.test(paragraphs[first - 1] ?? "")) first--;
  return endingOf(paragraphs.slice(Math.max(first, 0)).join("\n\n"), MAX_SHOWN);
}
