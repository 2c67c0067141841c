import { countOf } from "@/lib/platform/text/count";

interface Receipt {
  url: string;
  removed: string[];
  findings: { field: string; label: string }[];
}

const MAX_NAMED = 20;

/** What an agent or a terminal is told of the draft that it has made. */
export function describeReceipt({ url, removed, findings }: Receipt): string {
  const named = [...new Set(findings.map(({ field, label }) => `${label} (${field})`))].slice(0, MAX_NAMED);
  return [
    `The draft is at ${url}. Nothing goes to GitHub until a person has reviewed and confirmed it there.`,
    removed.length > 0 && `${countOf(removed.length, "credential")} had to be removed from it.`,
    named.length > 0 && `The privacy review has found: ${named.join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n");
}
