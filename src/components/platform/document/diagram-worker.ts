// Bundled apart from the app by scripts/build.mjs. As a worker it has no DOM, and a huge diagram cannot freeze the page.
import mermaid from "mermaid";

export type Drawing = { svg: string; width: number; height: number } | null;

mermaid.initialize({ securityLevel: "stricter", theme: "auto" });

self.onmessage = async ({ data: source, ports: [reply] }: MessageEvent<string>) => {
  const drawing: Drawing = await mermaid.render("diagram", source).catch(() => null);
  reply?.postMessage(drawing && { svg: drawing.svg, width: drawing.width, height: drawing.height });
};
