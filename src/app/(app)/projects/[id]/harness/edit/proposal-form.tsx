import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { Field, Input, Textarea } from "@/components/platform/ui/field";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { fileNameOf } from "@/lib/harness/paths";
import { worktreeLabel } from "../parts/checkouts";
import { useStudio } from "../studio";
import { type Draft, type DraftFile, keyOf, proposalOf } from "./draft";
import { PathDialog } from "./path-dialog";
import { isStale } from "./use-base";

const CONFLICT_MARKER = /^(?:<{7} now|>{7} proposed)$/m;

function titleFor([first, ...others]: DraftFile[]) {
  if (!first) return "";
  const verb = first.text === null ? "Delete" : first.base ? "Update" : "Add";
  const name =
    fileNameOf(first.path) === "SKILL.md" ? `the ${first.path.split("/").at(-2)} skill` : fileNameOf(first.path);
  return `${verb} ${name}${others.length > 0 ? ` and ${others.length} more` : ""}`;
}

type ProposalFormProps = {
  draft: Draft;
  revises: string | null;
  openKey: string;
  onOpen: (key: string) => void;
  /** Null drops the draft. */
  onChange: (draft: Draft | null) => void;
};

export function ProposalForm({ draft, revises, openKey, onOpen, onChange }: ProposalFormProps) {
  const { files: scanned, worktree, checkout } = useStudio();
  const router = useRouter();
  const [asking, ask] = useState<"path" | "discard" | null>(null);
  const proposing = useMutation(
    trpc.changeSet.propose.mutationOptions({
      onSuccess({ id }) {
        router.push(`/reviews/${id}`);
        onChange(null);
      },
    }),
  );
  const { files, title, summary, riskNotes, digest } = draft;
  const stale = files.find((file) => isStale(scanned, file));
  const unsettled = files.find(({ text }) => CONFLICT_MARKER.test(text ?? ""));
  const obstacle =
    (files.length === 0 && "Change something first.") ||
    (stale && `${stale.path} has changed since you began. Open it and merge.`) ||
    (unsettled && `${unsettled.path} still has conflict markers.`);
  const propose = () =>
    proposing.mutate({
      ...proposalOf(files),
      title: title.trim() || titleFor(files),
      summary,
      riskNotes,
      worktreeId: worktree.id,
      revises: revises ? { id: revises, digest } : undefined,
    });

  return (
    <section aria-label="Draft" className="flex flex-col gap-4 self-start">
      <div>
        <h3 className="font-medium text-sm">Files</h3>
        <div className="-mx-2 mt-1 flex flex-col">
          {files.map((file) => (
            <button
              key={keyOf(file)}
              type="button"
              aria-current={keyOf(file) === openKey || undefined}
              className={clsx(
                "wrap-anywhere min-h-7 touch:min-h-11 rounded-md px-2 py-1 text-left font-mono text-xs hover:bg-hover aria-[current]:bg-accent-soft",
                file.text === null && "line-through",
              )}
              onClick={() => onOpen(keyOf(file))}
            >
              {file.path}
            </button>
          ))}
          {files.length === 0 && <p className="px-2 py-1 text-faint text-sm">Nothing is changed yet.</p>}
          <Button size="sm" variant="ghost" icon={Plus} className="self-start" onClick={() => ask("path")}>
            Open or add a file
          </Button>
        </div>
      </div>
      <Field label="Title">
        <Input
          value={title}
          maxLength={200}
          placeholder={titleFor(files)}
          onChange={({ target }) => onChange({ ...draft, title: target.value })}
        />
      </Field>
      <Field label="Summary">
        <Textarea
          value={summary}
          placeholder="Why? (optional)"
          onChange={({ target }) => onChange({ ...draft, summary: target.value })}
        />
      </Field>
      <ErrorNotice error={proposing.error} />
      <div className="flex gap-2">
        <Button
          variant="primary"
          className="flex-1"
          busy={proposing.isPending || proposing.isSuccess}
          disabledReason={obstacle}
          onClick={propose}
        >
          {revises ? "Propose revision" : "Propose"}
        </Button>
        {files.length > 0 && <Button onClick={() => ask("discard")}>Discard draft</Button>}
      </div>
      <p className="wrap-anywhere text-faint text-sm">
        You see the diff next. Once approved, it is committed to {worktreeLabel(worktree)} on {checkout.machine}.
      </p>
      {asking === "path" && (
        <PathDialog
          title="Open or add a file"
          action="Open"
          suggestions={scanned.flatMap(({ path, digest, kind }) => (digest && kind !== "import" ? path : []))}
          onSubmit={onOpen}
          onClose={() => ask(null)}
        />
      )}
      {asking === "discard" && (
        <ConfirmDialog
          title="Discard this draft?"
          action="Discard it"
          onConfirm={() => {
            onChange(null);
            ask(null);
          }}
          onClose={() => ask(null)}
        >
          What you typed here is lost.
        </ConfirmDialog>
      )}
    </section>
  );
}
