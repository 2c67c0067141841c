"use client";

import { FileSearch } from "lucide-react";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { Link } from "@/components/platform/ui/link";
import { WHERE_SCANS_LOOK } from "@/lib/harness/labels";
import { groupBy } from "@/lib/platform/group";
import { Contents } from "./overview/contents";
import { Engineer } from "./overview/engineer";
import { OutdatedSessions } from "./overview/outdated-sessions";
import { RecentCommits } from "./overview/recent-commits";
import { RecentProposals } from "./overview/recent-proposals";
import { Tiles } from "./overview/tiles";
import { Checkouts } from "./parts/checkouts";
import { FindingList } from "./parts/findings";
import { FileRow, List } from "./parts/rows";
import { FixedUpdate } from "./status/fixed-update";
import { useStudio, useStudioUrls } from "./studio";

const MAX_FINDINGS = 5;

export default function Overview() {
  const { files, findings } = useStudio();
  const { to } = useStudioUrls();
  const groups = {
    "Modified and not committed": files.filter(({ uncommitted }) => uncommitted),
    "Managed text that is outdated or edited": files.filter(({ status }) =>
      ["outdated", "edited", "malformed", "newer"].includes(status),
    ),
    "Expected, but missing": files.filter(({ status }) => status === "missing"),
  };
  if (files.length === 0) {
    return (
      <>
        <EmptyState icon={FileSearch} title="This worktree has no harness yet" action={<FixedUpdate />}>
          Write a CLAUDE.md or an AGENTS.md, and it appears here. The scan looked at {WHERE_SCANS_LOOK}.
        </EmptyState>
        <Checkouts />
      </>
    );
  }
  // In a long list, the most severe finding of each rule says more than five findings of one rule.
  const oneOfEach = [...groupBy(findings, ({ rule }) => rule).values()].flatMap(([first]) => first ?? []);
  const shown = findings.length > MAX_FINDINGS ? oneOfEach.slice(0, MAX_FINDINGS) : findings;
  const all = findings.length > MAX_FINDINGS && (
    <Link href={to("/findings")} className="link text-sm">
      All {findings.length.toLocaleString("en")} findings
    </Link>
  );
  return (
    <>
      <div className="flex flex-col gap-3">
        <OutdatedSessions />
        <Tiles />
      </div>
      <Contents />
      <div className="grid gap-8 @3xl:grid-cols-[3fr_2fr]">
        <div className="flex min-w-0 flex-col gap-8">
          <FindingList
            title="Needs attention"
            findings={shown}
            action={all}
            empty="The scan found no problems in these files."
          />
          {Object.entries(groups).map(([title, items]) => (
            <List key={title} title={title} items={items} first={6}>
              {(file) => <FileRow key={file.path} file={file} title={file.path} description={null} />}
            </List>
          ))}
        </div>
        <div className="flex min-w-0 flex-col gap-8">
          <RecentProposals />
          <RecentCommits />
          <Engineer />
        </div>
      </div>
    </>
  );
}
