// Bundled apart from the app by scripts/build.mjs. As a worker it has no DOM, and a huge diagram cannot freeze the page.
import mermaid from "mermaid";

export type Drawing = { svg: string; width: number; height: number } | null;

// Always light, and a dark page inverts the picture. Mermaid's dark themes put light labels on fills that stay light.
mermaid.initialize({
  securityLevel: "stricter",
  theme: "default",
  secure: ["secure", "securityLevel", "startOnLoad", "maxTextSize", "maxEdges", "suppressErrorRendering", "theme"],
});

self.onmessage = async ({ data: source, ports: [reply] }: MessageEvent<string>) => {
  const drawing: Drawing = await mermaid.render("diagram", source).catch(() => null);
  reply?.postMessage(drawing && { svg: drawing.svg, width: drawing.width, height: drawing.height });
};
