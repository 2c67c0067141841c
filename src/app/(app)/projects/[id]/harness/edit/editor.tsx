import { FilePen } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { Notice } from "@/components/platform/ui/notice";
import { refusalAt } from "@/lib/harness/change-sets/paths";
import { placeOf } from "@/lib/harness/paths";
import { useStudioUrls } from "../studio";
import { type Draft, type DraftFile, editable, isChanged, keyOf } from "./draft";
import { FileEditor } from "./file-editor";
import { LiveFindings } from "./live-findings";
import { ProposalForm } from "./proposal-form";
import { useBase } from "./use-base";
import { usePreview } from "./use-preview";

function templateFor(path: string) {
  const { kind, name } = placeOf(path) ?? {};
  return kind === "agent" || kind === "skill" ? `---\nname: ${name}\ndescription: \n---\n\n` : "";
}

type EditorProps = { draft: Draft; revises: string | null; onChange: (draft: Draft | null) => void };

/** A file is added to the draft on its first edit, and removed when it matches the original again. */
export function Editor({ draft, revises, onChange }: EditorProps) {
  const { to } = useStudioUrls();
  const { files } = draft;
  const asked = useSearchParams().get("path");
  const wanted = asked ?? (files[0] ? keyOf(files[0]) : "");
  const named = files.find((file) => keyOf(file) === wanted || file.path === wanted);
  const { scanned, base, query } = useBase(named ? keyOf(named) : wanted);
  const drafted = named ?? files.find((file) => keyOf(file) === scanned?.path);
  const { preview, error } = usePreview(files);
  const path = base?.path ?? wanted;
  const file = drafted ?? {
    base: base ?? null,
    path,
    text: base ? editable(base.text) : templateFor(path),
    executable: base?.executable ?? false,
  };
  const open = (key: string) => history.replaceState(null, "", to("/edit", { path: key, revises }));

  function replace(changed: DraftFile | null) {
    const kept = changed && isChanged(changed) ? [changed] : [];
    onChange({
      ...draft,
      files: drafted ? files.flatMap((each) => (each === drafted ? kept : each)) : [...files, ...kept],
    });
    if (changed && keyOf(changed) !== asked) open(keyOf(changed));
  }

  const obstacle = scanned?.obstacle?.message ?? (base !== undefined && refusalAt(file.path)?.message);
  return (
    <div className="grid gap-x-8 gap-y-6 @3xl:grid-cols-[minmax(0,1fr)_18rem]">
      <div className="flex min-w-0 flex-col gap-4">
        {!wanted ? (
          <EmptyState icon={FilePen} title="No file is open">
            Open a harness file, or name a new one.
          </EmptyState>
        ) : obstacle ? (
          <Notice title="This file cannot be edited here">{obstacle}</Notice>
        ) : base === undefined && !drafted ? (
          <NotLoaded query={query} />
        ) : (
          <FileEditor
            key={keyOf(file)}
            file={file}
            now={base === undefined ? file.base : base}
            scanned={scanned}
            preview={preview}
            onChange={replace}
            onDrop={() => replace(null)}
          />
        )}
        <LiveFindings preview={preview} error={error} scanned={scanned?.findings ?? []} />
      </div>
      <ProposalForm draft={draft} revises={revises} openKey={keyOf(file)} onOpen={open} onChange={onChange} />
    </div>
  );
}
