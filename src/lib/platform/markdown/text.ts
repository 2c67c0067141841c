const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

/** What a browser's `textContent` gives for HTML from `renderMarkdown`. It is not a parser for other HTML. */
export const textOf = (html: string) =>
  html.replace(/<[^>]*>|&(?:amp|lt|gt|quot|#x27);/g, (markup) => ENTITIES[markup] ?? "");
