import { useShortcut } from "@/components/platform/ui/use-shortcut";

function moveFocus(step: 1 | -1) {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  const current = rows.indexOf(document.activeElement as HTMLElement);
  rows[current === -1 ? 0 : current + step]?.focus();
}

/** j and k move the focus through every `data-row` on the page. A row is a link, so Enter opens it. */
export function useRowKeys() {
  useShortcut("j", () => moveFocus(1));
  useShortcut("k", () => moveFocus(-1));
}
