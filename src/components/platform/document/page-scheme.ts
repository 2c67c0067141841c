// WebKit does not tell an SVG image the page's colour scheme, so a diagram would have dark lines on a dark page.

/** With its brace, which a label that only mentions the query lacks. */
const DARK = /@media ?\(prefers-color-scheme: ?dark\) ?\{/g;
const sources = new WeakMap<Element, string>();
let system: MediaQueryList | undefined;

function paint(image: HTMLImageElement) {
  const { theme } = document.documentElement.dataset;
  const isDark = theme === "dark" || (theme !== "light" && system?.matches);
  const svg = sources.get(image)?.replace(DARK, isDark ? "@media all{" : "@media not all{");
  if (svg) image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Gives the image this SVG, in the page's scheme now and after a change. */
export function showInPageScheme(image: HTMLImageElement, svg: string) {
  if (!system) {
    const paintAll = () => [...document.images].forEach(paint);
    system = matchMedia("(prefers-color-scheme: dark)");
    system.addEventListener("change", paintAll);
    new MutationObserver(paintAll).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  }
  sources.set(image, svg);
  paint(image);
}
