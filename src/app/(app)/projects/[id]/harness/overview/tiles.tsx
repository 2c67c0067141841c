import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { countOf } from "@/lib/count";
import { INSTALLERS } from "@/lib/harness/installers";
import { describeCounts, SEVERITY_NOUNS } from "@/lib/harness/labels";
import { type FileKind, isPersonal } from "@/lib/harness/paths";
import { StateBadge } from "../parts/badges";
import { describeTokens } from "../parts/file-facts";
import { useAddresses, useStudio } from "../studio";

type TileProps = { label: string; view: string; value: string; children: ReactNode };

function Tile({ label, view, value, children }: TileProps) {
  return (
    <Link
      href={useAddresses().to(view)}
      className="flex min-w-0 flex-col items-start gap-1 rounded-xl border px-4 py-3 shadow-control hover:bg-subtle"
    >
      <span className="text-faint text-sm">{label}</span>
      <span className="wrap-anywhere font-semibold text-lg tabular-nums tracking-tight md:text-xl">{value}</span>
      <span className="text-muted text-sm">{children}</span>
    </Link>
  );
}

export function Tiles() {
  const { files, findings, summary } = useStudio();
  const { fixed, bootstrap } = summary;
  const weightIn = (client: "claude" | "codex") => files.reduce((sum, { weight }) => sum + weight[client], 0);
  const client = weightIn("claude") === 0 && weightIn("codex") > 0 ? "codex" : "claude";
  const passed = bootstrap.checks.filter(({ state }) => state === "ok").length;
  return (
    <div className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      <Tile label="Findings" view="/findings" value={findings.length.toLocaleString("en")}>
        {describeCounts(
          SEVERITY_NOUNS,
          findings.map(({ severity }) => severity),
        ) || <StateBadge state="ok" />}
      </Tile>
      <Tile label="Context weight" view="/context" value={`~${describeTokens(weightIn(client))}`}>
        in every {client === "claude" ? "Claude Code" : "Codex"} session
      </Tile>
      <Tile
        label="Fixed harness"
        view="/status"
        value={fixed ? `${INSTALLERS[fixed.installer].label} ${fixed.version ?? ""}` : "None"}
      >
        {fixed ? <StateBadge state={fixed.status} /> : "Every file is the project's own"}
      </Tile>
      <Tile
        label="Bootstrap"
        view="/status"
        value={fixed ? `${passed} of ${countOf(bootstrap.checks.length, "check")}` : "Not needed"}
      >
        {fixed ? <StateBadge state={bootstrap.status} /> : "It comes with a fixed harness"}
      </Tile>
    </div>
  );
}

export function Inventory() {
  const files = useStudio().files.filter(({ status, digest }) => digest || status !== "missing");
  const { to } = useAddresses();
  const own = (kind: FileKind) => files.filter((file) => file.kind === kind && !file.plugin).length;
  const counts: [view: string, noun: string, count: number][] = [
    ["/context", "context file", own("context") + own("import")],
    ["/context", "rule", own("rule")],
    ["/agents", "agent", own("agent")],
    ["/skills", "skill", own("skill")],
    ["/skills", "command", own("command")],
    ["/tools", "hook", files.flatMap(({ path, hooks }) => (isPersonal(path) ? [] : hooks)).length],
    ["/tools", "MCP server", files.flatMap(({ servers }) => servers).length],
    ["/tools", "tool", own("tool")],
    ["/docs", "document", own("doc") + own("generated")],
    ["/agents", "plugin agent", files.filter(({ plugin, kind }) => plugin && kind === "agent").length],
    ["/skills", "plugin skill", files.filter(({ plugin, kind }) => plugin && kind === "skill").length],
  ];
  return (
    <ul aria-label="Contents" className="flex flex-wrap gap-2">
      {counts
        .filter(([, , count]) => count > 0)
        .map(([view, noun, count]) => (
          <li key={noun}>
            <Link
              href={to(view)}
              className="flex h-7 touch:h-9 items-center rounded-full border px-3 text-muted text-sm hover:bg-subtle hover:text-ink"
            >
              {countOf(count, noun)}
            </Link>
          </li>
        ))}
    </ul>
  );
}
