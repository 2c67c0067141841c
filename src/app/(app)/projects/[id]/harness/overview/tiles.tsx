import type { ReactNode } from "react";
import { Link } from "@/components/platform/ui/link";
import { INSTALLERS } from "@/lib/harness/installers";
import { describeCounts, SEVERITY_NOUNS } from "@/lib/harness/labels";
import { countOf } from "@/lib/platform/text/count";
import { StateBadge } from "../parts/badges";
import { describeTokens } from "../parts/file-facts";
import { useStudio, useStudioUrls } from "../studio";

type TileProps = { label: string; view: string; value: string; children: ReactNode };

function Tile({ label, view, value, children }: TileProps) {
  return (
    <Link
      href={useStudioUrls().to(view)}
      className="flex min-w-0 flex-col items-start gap-0.5 bg-surface px-4 py-3 -outline-offset-2 hover:bg-subtle"
    >
      <span className="text-faint text-sm">{label}</span>
      <span className="wrap-anywhere font-semibold text-lg tabular-nums tracking-tight">{value}</span>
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
    <div className="grid grid-cols-2 gap-px overflow-hidden rounded-xl border bg-line shadow-control @3xl:auto-cols-fr @3xl:grid-flow-col @3xl:grid-cols-none *:odd:last:@max-3xl:col-span-2">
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
        {fixed ? <StateBadge state={fixed.status} /> : "No installer manages any file"}
      </Tile>
      {fixed && (
        <Tile label="Bootstrap" view="/status" value={`${passed} of ${countOf(bootstrap.checks.length, "check")}`}>
          <StateBadge state={bootstrap.status} />
        </Tile>
      )}
    </div>
  );
}
