"use client";

import { Badge } from "@/components/platform/ui/badge";
import { Row, Section } from "@/components/platform/ui/settings";
import { INSTALLERS } from "@/lib/harness/installers";
import type { Summary } from "@/lib/harness/report";
import { StateBadge } from "../parts/badges";
import { Checkouts } from "../parts/checkouts";
import { FileList } from "../parts/file-list";
import { FileRow, LinkRow, List } from "../parts/rows";
import { VcmSessionRow } from "../parts/vcm-sessions";
import { useStudio, useStudioUrls } from "../studio";
import { FixedUpdate } from "./fixed-update";
import { RunBootstrap } from "./run-bootstrap";

function FixedHarness({ fixed }: Pick<Summary, "fixed">) {
  if (!fixed)
    return (
      <Row
        label="None is installed"
        description="No file has a managed block, so all of this harness is the project's own."
      />
    );
  const { label } = INSTALLERS[fixed.installer];
  const compared = fixed.available
    ? `Compared with ${label} ${fixed.available}, on the checkout's machine.`
    : `Manual edits are detected, but updates are not: the connector cannot find ${label}'s installer on its PATH.`;
  return (
    <Row label={`${label} ${fixed.version ?? "with no valid manifest"}`} description={compared}>
      <StateBadge state={fixed.status} />
    </Row>
  );
}

function VcmRecords() {
  const { summary, checkout } = useStudio();
  const { to } = useStudioUrls();
  const { vcm } = summary;
  return (
    vcm && (
      <>
        <List title="VCM tasks" items={vcm.tasks} empty="No task is open in VCM.">
          {({ slug, title, status, branch, worktree }) => (
            <LinkRow
              key={slug}
              href={to("", { at: checkout.worktrees.find(({ path }) => path === worktree)?.id })}
              title={title ?? slug}
              code={branch}
            >
              {status && <Badge className="capitalize">{status}</Badge>}
            </LinkRow>
          )}
        </List>
        <List
          title="VCM role sessions"
          description={`The harness is at VCM's revision ${vcm.revision}.`}
          items={vcm.sessions}
        >
          {(session) => <VcmSessionRow key={`${session.task} ${session.role}`} session={session} vcm={vcm} />}
        </List>
      </>
    )
  );
}

export default function HarnessStatus() {
  const { files, summary } = useStudio();
  const { fixed, bootstrap, nestedHarnesses } = summary;
  const needsLook = ({ status }: (typeof files)[number]) => Number(status !== "current" && status !== "unknown");
  const managed = files.filter((file) => file.managed).sort((a, b) => needsLook(b) - needsLook(a));
  return (
    <div className="grid gap-8 @3xl:grid-cols-[3fr_2fr]">
      <div className="flex min-w-0 flex-col gap-8">
        <Section
          title="Fixed harness"
          description="Shared rules and roles, from an installer."
          action={<FixedUpdate />}
        >
          <FixedHarness fixed={fixed} />
        </Section>
        <List
          title="Managed files"
          description="What the installer owns in each, and how its state is known."
          items={managed}
        >
          {(file) => (
            <FileRow
              key={file.path}
              file={file}
              title={file.path}
              description={file.status === "current" ? null : file.managed?.reason}
            />
          )}
        </List>
        <FileList
          title="Other files"
          description="These are in the harness's folders, but no client loads them as an agent or a skill."
          items={files.filter(({ kind, managed }) => !managed && (kind === "other" || kind === "manifest"))}
          first={10}
        />
        <List
          title="Other harnesses"
          description="Templates or sub-projects with a .claude folder of their own. They are not counted."
          items={nestedHarnesses}
          first={10}
        >
          {(path) => (
            <p key={path} className="wrap-anywhere font-mono text-sm">
              {path}/
            </p>
          )}
        </List>
      </div>
      <div className="flex min-w-0 flex-col gap-8">
        {fixed && (
          <Section
            title="Bootstrap"
            description="What the project must write for itself."
            action={<StateBadge state={bootstrap.status} />}
          >
            {bootstrap.checks.map(({ label, path, state }) => (
              <p key={path} title={path} className="flex items-center justify-between gap-3 py-2! text-sm">
                <span className="truncate font-medium">{label}</span>
                <StateBadge state={state} />
              </p>
            ))}
            <RunBootstrap />
          </Section>
        )}
        <VcmRecords />
        <Checkouts />
      </div>
    </div>
  );
}
