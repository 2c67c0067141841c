// Still copies of the small components in components/platform/ui.
import { html, type Markup } from "./html";

const TONES = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent",
  success: "bg-success-soft text-success",
  warning: "bg-warning-soft text-warning",
  danger: "bg-danger-soft text-danger",
};

/** Lucide's drawings. */
const ICONS = {
  left: "m15 18-6-6 6-6",
  right: "m9 18 6-6-6-6",
};

export const chevron = (to: keyof typeof ICONS, classes: string) => html`
  <svg class="lucide ${classes}" viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-linecap="round">
    <path d="${ICONS[to]}"/>
  </svg>`;

/** Keeps the place of an icon beside a line of text. */
export const ICON = html`<span class="m-0.5 mt-1 size-3 shrink-0 rounded-full bg-current opacity-15"></span>`;

/** Keeps the place of a chevron, which would invite a tap that nothing answers yet. */
export const CONTROL = html`<span class="size-4 shrink-0"></span>`;

/** Keeps the place of something that only the live page shows. */
export const placeholder = (classes: string) => html`<div class="rounded bg-hover ${classes}"></div>`;

export const badge = (tone: keyof typeof TONES, label: string) =>
  html`<span class="h-5 shrink-0 rounded-full px-2 font-medium text-xs leading-5 ${TONES[tone]}">${label}</span>`;

export const counts = ({ added, removed }: { added: number; removed: number }) =>
  added + removed > 0 &&
  html`
    <span class="flex shrink-0 gap-1.5 font-mono text-xs tabular-nums">
      <span class="text-success">+${added.toLocaleString("en")}</span>
      <span class="text-danger">−${removed.toLocaleString("en")}</span>
    </span>`;

/** Backticks mark code. */
export const withCode = (text: string): Markup[] =>
  text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? html`<code class="code">${part}</code>` : html`${part}`));
