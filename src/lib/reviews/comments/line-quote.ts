import { clip } from "@/lib/platform/text/clip";
import { printable } from "@/lib/platform/text/printable";

/** What a comment on a file's line quotes. */
export const quoteOfLine = (text: string) => (text.trim() ? clip(printable(text), 1000) : "(an empty line)");
