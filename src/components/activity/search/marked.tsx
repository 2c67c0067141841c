import type { Highlighted } from "@/lib/activity/search/snippet";

export function Marked({ parts }: { parts: Highlighted }) {
  return parts.map(({ text, match }, index) =>
    match ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text have no identity but their order.
      <mark key={index} className="rounded-xs bg-warning/20 text-ink">
        {text}
      </mark>
    ) : (
      text
    ),
  );
}
