import { FIRST_SCREEN } from "@/lib/app/first-screen";
import type { FirstQuery } from "../api/router-type";
import { reviewScreen } from "./review";

/**
 * A sheet applies only once its imports have come, so nothing shows unstyled. On a phone the text does without the
 * typeface, whose download would delay the scripts. Links and folds cannot be pressed yet, so they look like text.
 */
const stylesFor = (sheets: string[]) =>
  `<style>:host>div{display:none}</style><style>${sheets.map((sheet) => `@import"${sheet}";`).join("")}` +
  `:host>div{display:flex}.md a{color:inherit!important;text-decoration:none!important}summary{list-style:none}@media(width<48rem){:host>div{--font-inter:"inter Fallback"}}</style>`;

/** What a page shows until the app has started, or "" if it has nothing. `sheets` are the addresses of its styles. */
export function firstScreenOf(answers: FirstQuery[], sheets: string[]) {
  const screen = reviewScreen(answers);
  if (!screen) return "";
  const page = `<div class="min-h-dvh font-sans text-base">${screen.html}</div>`;
  return `<${FIRST_SCREEN}><template shadowrootmode="closed">${stylesFor(sheets)}${page}</template></${FIRST_SCREEN}>`;
}
