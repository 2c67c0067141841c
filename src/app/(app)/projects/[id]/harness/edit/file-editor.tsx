import { useMemo, useState } from "react";
import { Badge } from "@/components/platform/ui/badge";
import { Button } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { onDemand } from "@/components/platform/ui/on-demand";
import { Skeleton } from "@/components/platform/ui/skeleton";
import { placeOf } from "@/lib/harness/paths";
import type { HarnessFile } from "@/lib/harness/report";
import { AgentForm } from "./agent-form";
import { type DraftFile, editable } from "./draft";
import { FileMenu } from "./file-menu";
import type { Lock } from "./locks";
import { ManagedNotice } from "./managed-notice";
import type { Preview } from "./use-preview";

const CodeEditor = onDemand(() => import("./code-editor"), <Skeleton className="m-3 h-50" />);

type FileEditorProps = {
  file: DraftFile;
  /** The file as the worktree has it now. */
  now: DraftFile["base"];
  scanned?: HarnessFile;
  preview?: Preview;
  onChange: (file: DraftFile) => void;
  onDrop: () => void;
};

async function merged(file: DraftFile, now: DraftFile["base"]): Promise<DraftFile> {
  const { mergeText } = await import("@/lib/harness/change-sets/merge");
  const { base, text } = file;
  if (text === null || !now) return { ...file, base: now };
  return { ...file, base: now, text: mergeText(editable(base?.text ?? ""), editable(now.text), text).text };
}

export function FileEditor({ file, now, scanned, preview, onChange, onDrop }: FileEditorProps) {
  const { base, path, text, executable } = file;
  const [refused, setRefused] = useState<Lock | null>(null);
  const real = path === base?.path ? base.real : path;
  const findings = useMemo(
    () =>
      preview
        ? [...preview.gained, ...preview.kept].filter(({ location }) => location.path === real)
        : (scanned?.findings ?? []),
    [preview, real, scanned],
  );
  const owner = scanned?.managed?.ownership === "whole-file" ? scanned.managed.installer : null;
  const managedBy = preview?.trespasses.find((each) => each.path === path)?.installer;
  const installer = owner ?? managedBy ?? (refused === "secret" ? null : refused);
  const setText = (changed: string) => onChange({ ...file, text: changed });
  return (
    <>
      {(now?.digest ?? null) !== (base?.digest ?? null) && (
        <Notice
          tone="warning"
          title={`This file has ${now ? "changed" : "been deleted"} since you began`}
          action={
            <Button onClick={async () => onChange(await merged(file, now))}>{now ? "Merge" : "Keep my text"}</Button>
          }
        >
          Your draft is kept. Where the same lines were changed, merging shows both versions for you to choose from.
        </Notice>
      )}
      <section
        aria-label="Editor"
        className="overflow-hidden rounded-xl border shadow-control has-[.cm-focused]:border-accent"
      >
        <div className="flex min-h-11 items-center gap-2 border-b bg-subtle py-1 pr-1.5 pl-3">
          <h3 className="wrap-anywhere min-w-0 font-medium font-mono text-sm">{path}</h3>
          {!base && <Badge tone="success">New</Badge>}
          {base && path !== base.path && <Badge tone="accent">Renamed</Badge>}
          {executable && <Badge>Executable</Badge>}
          <span className="ml-auto">{!owner && <FileMenu file={file} onChange={onChange} onDrop={onDrop} />}</span>
        </div>
        {text === null ? (
          <p className="px-3 py-8 text-center text-muted">This file will be deleted.</p>
        ) : (
          <>
            {placeOf(path)?.kind === "agent" && !owner && (
              <AgentForm text={text} agent={scanned?.agent} onChange={setText} />
            )}

            <CodeEditor
              path={path}
              text={text}
              isReadOnly={owner !== null}
              findings={findings}
              onChange={setText}
              onRefused={setRefused}
            />
          </>
        )}
      </section>
      {installer && <ManagedNotice installer={installer} path={path} isWhole={owner !== null} />}
      {refused === "secret" && (
        <Notice>A masked secret can be kept or removed whole. Change it on the machine that holds it.</Notice>
      )}
    </>
  );
}
