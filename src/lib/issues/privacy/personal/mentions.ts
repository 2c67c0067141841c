import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { isService } from "@/lib/platform/personal-data/public-hosts";
import { isStock } from "@/lib/platform/personal-data/stock";
import { setOf } from "@/lib/platform/personal-data/words";
import { fencedBlocks } from "../fences";

const MENTION = /(?<![\w./@`\\=-])@(?<name>[a-z\d][a-z\d_-]{0,38})(?<team>\/[\w-]{1,64})?(?![\w(@/-]|\.\w)/gi;
const CODE_SPAN = /(?<!`)(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\1(?!`)/g;
const ADDRESSED = /\b(?:cc|ping(?:ed)?|thanks(?: to)?|by|ask(?:ed)?|assignee|reviewer|author)[: ]{1,3}$/i;

/** Documentation tags, CSS rules, decorators, package scopes and release tags that people write without backticks. */
const NOT_PEOPLE = setOf(`
  alpha angular anthropic-ai apply aws-sdk babel beta canary component daily dataclass deprecated echo emotion file font-face hourly import imports
  injectable keyframes layer link media modelcontextprotocol mui nestjs next octokit override param property radix-ui ref return returns
  rollup scope see stable staticmethod swc tailwind tanstack testing-library theme throws todo trpc ts-expect-error ts-ignore ts-nocheck
  type types typescript-eslint version vue`);

/** On GitHub a mention also notifies that person, unless it is written as code. */
export function* mentions(text: string): Iterable<PrivacyFinding> {
  if (!text.includes("@")) return;
  const isCode = new Uint8Array(text.length);
  for (const { start, end } of fencedBlocks(text)) isCode.fill(1, start, end);
  for (const { 0: span, index } of text.matchAll(CODE_SPAN)) isCode.fill(1, index, index + span.length);
  for (const { 0: mention, groups, index } of text.matchAll(MENTION)) {
    const name = groups?.name?.toLowerCase() ?? "";
    if (isStock(name) || NOT_PEOPLE.has(name) || isService(name) || /^v?\d+\w{0,2}$/.test(name)) continue;
    const before = text.slice(Math.max(0, index - 40), index);
    const isIndentedCode = /(?:^|\n)(?: {4}|\t)[ \t]*$/.test(before);
    const isInstalled = groups?.team && /\b(?:install|add|i|npx|import|from|package)\b[^\n]*$/.test(before);
    if ((isCode[index] || isIndentedCode || isInstalled) && !ADDRESSED.test(before)) continue;
    yield { kind: "person", label: "mention of a person or team", start: index, end: index + mention.length };
  }
}
