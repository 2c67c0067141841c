import type { Token } from "markdown-it";
import { decodeAddress, encodeAddress } from "./parse";
import { escapeHtml, rawHtml, revealed, textHtml } from "./reveal";

const MAX_EMPHASIS_DEPTH = 8;

/** GitHub's rule, so that a plan's own table of contents works. */
export const slugOf = (text: string) =>
  text
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]|\p{Default_Ignorable_Code_Point}/gu, "")
    .replaceAll(" ", "-");

/** The prefix keeps a heading from taking the id of anything else on the page. */
export const headingId = (slug: string) => `plan-${slug}`;

export const wordsOf = (tokens: Token[]) =>
  tokens.map(({ type, content }) => (type.endsWith("break") ? " " : content)).join("");

export function inlineHtml(tokens: Token[], isInLink = false): string {
  let html = "";
  let depth = 0;
  for (let index = 0, token = tokens[0]; token; token = tokens[++index]) {
    if (token.type === "link_open") {
      const end = closingOf(tokens, index);
      html += linkHtml(token, tokens.slice(index + 1, end), isInLink);
      index = end;
    } else if (token.nesting === 1) html += depth++ < MAX_EMPHASIS_DEPTH ? `<${token.tag}>` : token.markup;
    else if (token.nesting === -1) html += --depth < MAX_EMPHASIS_DEPTH ? `</${token.tag}>` : token.markup;
    else if (token.type === "softbreak") html += startsWithLabel(tokens, index + 1) ? "<br>\n" : "\n";
    else html += leafHtml(token);
  }
  return html;
}

function leafHtml(token: Token): string {
  switch (token.type) {
    case "code_inline":
      return `<code>${textHtml(token.content)}</code>`;
    case "hardbreak":
      return "<br>\n";
    case "html_inline":
      return rawHtml(token.content);
    case "image":
      return revealed("image", textHtml(token.content) + addressHtml(attribute(token, "src"))) + titleHtml(token);
    default:
      return textHtml(token.content);
  }
}

/** Plans list their "**Goal:** …" lines one under another, and mean them to stay so. */
function startsWithLabel(tokens: Token[], index: number): boolean {
  const [opening, label] = tokens.slice(index, index + 3).filter(({ type, content }) => type !== "text" || content);
  return opening?.type === "strong_open" && /^\p{Lu}/u.test(label?.content ?? "");
}

function closingOf(tokens: Token[], opening: number): number {
  let index = opening;
  for (let depth = 1; depth > 0; ) depth += tokens[++index]?.nesting ?? -1;
  return index;
}

function linkHtml(link: Token, label: Token[], isInLink: boolean): string {
  const address = attribute(link, "href");
  const words = wordsOf(label);
  const text = inlineHtml(label, true);
  const target = isInLink ? undefined : targetOf(address);
  if (!target && link.markup === "autolink") return `&lt;${text}&gt;`;
  const saysItsAddress = link.info === "auto" || address === words || address === `#${slugOf(words)}`;
  return (target ? `<a ${target}>${text}</a>` : text) + (saysItsAddress ? "" : addressHtml(address)) + titleHtml(link);
}

/** Only the web, mail and this document can be linked to. Paths in a repository and other schemes stay text. */
function targetOf(address: string): string | undefined {
  if (address.startsWith("#")) return `href="#${headingId(slugOf(decodeAddress(address)))}"`;
  if (!/^(?:https?:\/\/|mailto:)/i.test(address)) return undefined;
  return `href="${escapeHtml(encodeAddress(address))}" target="_blank" rel="noopener noreferrer"`;
}

const attribute = (token: Token, name: string) => String(token.attrGet(name) ?? "");
const addressHtml = (address: string) => (address ? ` <span class="md-address">(${textHtml(address)})</span>` : "");

function titleHtml(token: Token): string {
  const title = attribute(token, "title");
  return title ? ` ${revealed("title", textHtml(title))}` : "";
}
