import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/settings";
import { countOf } from "@/lib/count";
import { groupBy } from "@/lib/group";
import { KIND_NOUNS } from "@/lib/harness/labels";
import { tokensIn } from "@/lib/harness/tokens";
import { describeTokens } from "../parts/file-facts";
import { useAddresses, useStudio } from "../studio";
import { VIEWS } from "../views";

const MOST_FILES = 8;
const BY_DESCRIPTION = ["agent", "skill", "command"];

/** What every session starts with: the heaviest files one by one, and the rest by kind. */
export function WeightChart({ client, title }: { client: "claude" | "codex"; title: string }) {
  const { to, toFile } = useAddresses();
  const loaded = useStudio()
    .files.map(({ path, kind, weight }) => ({ path, kind, bytes: weight[client] }))
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes);
  if (loaded.length === 0) return null;
  const sum = (files: typeof loaded) => files.reduce((total, { bytes }) => total + bytes, 0);
  const noun = (kind: (typeof loaded)[number]["kind"]) =>
    `${KIND_NOUNS[kind]}${BY_DESCRIPTION.includes(kind) ? " description" : ""}`;
  const bars = [
    ...loaded.slice(0, MOST_FILES).map(({ path, kind, bytes }) => ({
      label: path,
      note: BY_DESCRIPTION.includes(kind) && "description",
      href: toFile({ path }),
      bytes,
      isGroup: false,
    })),
    ...[...groupBy(loaded.slice(MOST_FILES), ({ kind }) => kind)].map(([kind, files]) => ({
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
          <li key={label}>
            <Link href={href} className="block rounded-md px-2 py-1.5 hover:bg-subtle">
              <span className="flex items-baseline gap-2 text-sm">
                <span title={label} className="truncate">
                  {label.replace(/^\.claude\//, "")}
                </span>
                <span className="flex-1 text-faint text-xs">{note}</span>
                <span className="text-muted tabular-nums">{tokensIn(bytes).toLocaleString("en")}</span>
              </span>
              <span
                className={`mt-1 block h-1.5 min-w-1.5 rounded-full ${isGroup ? "bg-faint/60" : "bg-accent-solid"}`}
                style={{ width: `${(100 * bytes) / longest}%` }}
              />
            </Link>
          </li>
        ))}
      </ol>
    </Section>
  );
}
