// Loaded only where the browser has no popovers, as on iOS 16. globals.css has the styles that go with it.
import { apply } from "@oddbird/popover-polyfill/fn";

// The lowest layer, so that the page's styles win as they do over a browser's own.
apply({ layerName: "theme" });

/** Without a top layer, a panel inside a container or a transform is placed from that, and not from the window. */
function moveToIntendedPlace(panel: HTMLElement) {
  const { style } = panel;
  style.transform = "";
  const { left, right, top, bottom } = panel.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const x = style.left === "auto" ? clientWidth - parseFloat(style.right) - right : parseFloat(style.left) - left;
  const y = style.top === "auto" ? clientHeight - parseFloat(style.bottom) - bottom : parseFloat(style.top) - top;
  style.transform = `translate(${x}px, ${y}px)`;
}

document.addEventListener(
  "beforetoggle",
  ({ target, newState }) => {
    if (newState === "open") requestAnimationFrame(() => moveToIntendedPlace(target as HTMLElement));
  },
  { capture: true },
);
