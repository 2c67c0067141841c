import { Link } from "@/components/platform/ui/link";
import { Section } from "@/components/platform/ui/settings";
import { KIND_NOUNS } from "@/lib/harness/labels";
import { tokensIn } from "@/lib/harness/tokens";
import { groupBy } from "@/lib/platform/group";
import { countOf } from "@/lib/platform/text/count";
import { describeTokens } from "../parts/file-facts";
import { useStudio, useStudioUrls } from "../studio";
import { VIEWS } from "../views";

const MAX_FILES = 8;
const BY_DESCRIPTION = ["agent", "skill", "command"];

/** Charts the context that every session loads: the largest files one by one, and the rest grouped by kind. */
export function WeightChart({ client, title }: { client: "claude" | "codex"; title: string }) {
  const { to, toFile } = useStudioUrls();
  const loaded = useStudio()
    .files.map(({ path, name, kind, weight }) => ({ path, name, kind, bytes: weight[client] }))
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes);
  if (loaded.length === 0) return null;
  const sum = (files: typeof loaded) => files.reduce((total, { bytes }) => total + bytes, 0);
  const noun = (kind: (typeof loaded)[number]["kind"]) =>
    `${KIND_NOUNS[kind]}${BY_DESCRIPTION.includes(kind) ? " description" : ""}`;
  const bars = [
    ...loaded.slice(0, MAX_FILES).map(({ path, name, kind, bytes }) => ({
      label: BY_DESCRIPTION.includes(kind) ? name : path,
      note: BY_DESCRIPTION.includes(kind) && KIND_NOUNS[kind],
      href: toFile({ path }),
      bytes,
      isGroup: false,
    })),
    ...[...groupBy(loaded.slice(MAX_FILES), ({ kind }) => kind)].map(([kind, files]) => ({
      label: countOf(files.length, `more ${noun(kind)}`),
      note: false,
      href: to(VIEWS.find(({ kinds }) => kinds?.includes(kind))?.path ?? ""),
      bytes: sum(files),
      isGroup: true,
    })),
  ];
  const longest = Math.max(...bars.map(({ bytes }) => bytes));
  return (
    <Section
      title={title}
      description={`Every session starts with about ${describeTokens(sum(loaded))}, at four bytes a token.`}
    >
      <ol className="px-2! py-2!">
        {bars.map(({ label, note, href, bytes, isGroup }) => (
          <li key={href + label}>
            <Link
              href={href}
              className="relative flex items-baseline gap-2 rounded-md px-2 py-1 touch:py-2.5 text-sm hover:bg-subtle"
            >
              <span
                className={`absolute inset-y-0.5 left-0 rounded ${isGroup ? "bg-faint/15" : "bg-accent/15"}`}
                style={{ width: `${(100 * bytes) / longest}%` }}
              />
              <span title={label} className="relative truncate">
                {label}
              </span>
              <span className="relative flex-1 text-muted text-xs">{note}</span>
              <span className="relative text-muted tabular-nums">{tokensIn(bytes).toLocaleString("en")}</span>
            </Link>
          </li>
        ))}
      </ol>
    </Section>
  );
}
