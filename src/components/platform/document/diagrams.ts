import type { Drawing } from "./diagram-worker";
import { showInPageScheme } from "./page-scheme";

const WORKER_URL = "/diagrams/diagram-worker.js";
/** A diagram shrinks this far to fit its frame, and then scrolls. */
const MIN_SCALE = 0.65;

/** As an image, an SVG runs no script, loads nothing, has no links and adds nothing to the document's text. */
function show(figure: HTMLElement, drawing: Drawing) {
  if (!drawing) {
    figure.dataset.fault = "This diagram could not be drawn. Its source follows.";
    return;
  }
  const image = Object.assign(new Image(drawing.width, drawing.height), {
    alt: "Diagram, drawn from the source below",
  });
  showInPageScheme(image, drawing.svg);
  image.style.minWidth = `${drawing.width * MIN_SCALE}px`;
  const frame = Object.assign(document.createElement("div"), { className: "md-picture", tabIndex: 0 });
  frame.append(image);
  figure.prepend(frame);
}

/** Draws each diagram above its source when it nears the viewport. Returns a cleanup function. */
export function drawDiagrams(root: HTMLElement): () => void {
  let worker: Worker | undefined;
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) draw(target as HTMLElement);
    },
    { rootMargin: "100% 0px" },
  );

  function draw(figure: HTMLElement) {
    observer.unobserve(figure);
    // Through `window`, so that the bundler does not rewrite the URL.
    worker ??= new window.Worker(WORKER_URL, { type: "module" });
    worker.addEventListener("error", () => show(figure, null));
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => show(figure, data);
    worker.postMessage(figure.querySelector("pre")?.textContent, [port2]);
  }

  // Skip diagrams with diff marks, whose source mixes two versions.
  for (const figure of root.querySelectorAll(".md-diagram:not(:has(ins, del))")) observer.observe(figure);
  return () => {
    observer.disconnect();
    worker?.terminate();
  };
}
