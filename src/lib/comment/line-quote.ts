import { clip } from "../clip";
import { printable } from "../printable";

/** What a comment on a file's line quotes. */
export const quoteOfLine = (text: string) => (text.trim() ? clip(printable(text), 1000) : "(an empty line)");
