"use client";

import { Section } from "@/components/platform/ui/settings";
import type { HarnessFile } from "@/lib/harness/report";
import { countOf } from "@/lib/platform/text/count";
import { OutdatedSessions } from "../overview/outdated-sessions";
import { describeTokens, factsOf } from "../parts/file-facts";
import { FindingList } from "../parts/findings";
import { FileRow, List } from "../parts/rows";
import { isOutdated } from "../parts/vcm-sessions";
import { useFiles, useStudio } from "../studio";
import { WeightChart } from "./weight-chart";

const isRoot = ({ kind, path, aliases }: HarnessFile) =>
  kind === "context" && [path, ...aliases].some((each) => /^(?:\.(?:claude|github)\/)?[^/]+$/.test(each));

function whenLoaded(file: HarnessFile) {
  const clients = [file.weight.claude > 0 && "Claude Code", file.weight.codex > 0 && "Codex"].filter(Boolean);
  if (clients.length > 0) return `in every ${clients.join(" and ")} session`;
  if (file.kind === "rule") return "with the files that it names";
  return file.kind === "context" && !isRoot(file) && `for work in ${file.path.replace(/[^/]*$/, "")}`;
}

function contextRow(file: HarnessFile) {
  const sections = file.ownSections.map(({ text }) => text).join(", ");
  return (
    <FileRow
      key={file.path}
      file={file}
      title={file.path}
      facts={[
        ["Loads", whenLoaded(file)],
        ["Size", file.size > 0 && describeTokens(file.size)],
        ["Sections", sections],
        ...factsOf(file),
      ]}
    />
  );
}

function RefreshGuidance() {
  const { vcm } = useStudio().summary;
  const outdated = vcm?.sessions.filter((session) => session.isAlive && isOutdated(session, vcm)) ?? [];
  return (
    <Section title="After a change">
      <div className="flex flex-col gap-1.5 text-muted text-sm">
        {outdated.length > 0 && (
          <p className="font-medium text-warning">
            {countOf(outdated.length, "running session")} started with an older harness:{" "}
            {outdated.map(({ role }) => role).join(", ")}.
          </p>
        )}
        <p>A running session does not read these files again. Tell it to, or start a new one.</p>
        <p>
          <code className="code">claude --resume</code> picks up a new CLAUDE.md, but keeps an agent's old prompt.
          Restart a role whose own file has changed.
        </p>
      </div>
    </Section>
  );
}

export default function RootContext() {
  const files = useFiles("context", "import", "rule");
  const clashes = useStudio().findings.filter(({ rule }) => /^harness\.(?:duplicate|conflicting)-rule$/.test(rule));
  return (
    <>
      <OutdatedSessions />
      <div className="grid gap-8 @3xl:grid-cols-[3fr_2fr]">
        <div className="flex min-w-0 flex-col gap-8">
          <List
            title="Root files"
            items={files.filter(isRoot)}
            empty="There is no CLAUDE.md or AGENTS.md at the top of the repository. Write one to tell every session about the project."
          >
            {contextRow}
          </List>
          <FindingList title="Duplicated or conflicting rules" findings={clashes} />
          <List title="Imports" items={files.filter(({ kind }) => kind === "import")}>
            {contextRow}
          </List>
          <List title="Rules" items={files.filter(({ kind }) => kind === "rule")}>
            {contextRow}
          </List>
          <List title="Nested context" items={files.filter((file) => file.kind === "context" && !isRoot(file))}>
            {contextRow}
          </List>
        </div>
        <div className="flex min-w-0 flex-col gap-8">
          <WeightChart client="claude" title="Context weight in Claude Code" />
          <WeightChart client="codex" title="Context weight in Codex" />
          <RefreshGuidance />
        </div>
      </div>
    </>
  );
}
