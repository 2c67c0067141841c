import { useMutation } from "@tanstack/react-query";
import { DraftForm, type ValueName, type Values } from "@/components/issues/draft-form";
import { type DraftView, invalidateDraft } from "@/components/issues/queries";
import { optionsOf } from "@/components/platform/data/queries";
import { queryClient, trpc } from "@/components/platform/data/trpc";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { draftQueries } from "@/lib/app/page-queries";
import type { Draft } from "@/lib/issues/draft";
import { mergeFields } from "@/lib/issues/merge";
import { useLostResponse } from "../../use-lost-response";
import { MarkedText } from "./marked-text";

/** An unsaved edit: the version that it started from, and the fields that conflict with a later version. */
interface Edit {
  digest: string;
  base: Values;
  values: Values;
  conflicts: ValueName[];
}

export const useEdit = (id: string) => useJsonDraft<Edit>(`${id}:issue-edit`);

export function startEdit(digest: string, { fields, repository }: Draft): Edit {
  const base = { ...fields, repository: repository ?? "" };
  return { digest, base, values: base, conflicts: [] };
}

/** Rebases an edit onto the latest version. A conflicting field keeps the user's own text. */
function rebased({ base, values }: Edit, latest: Edit): Edit {
  const { fields, conflicts } = mergeFields(base, values, latest.base);
  const isRetargeted = values.repository !== base.repository;
  const collides = isRetargeted && ![base.repository, values.repository].includes(latest.base.repository);
  const own = Object.fromEntries(conflicts.map((name) => [name, values[name]]));
  const repository = (isRetargeted ? values : latest.base).repository;
  return {
    ...latest,
    values: { ...fields, ...own, repository },
    conflicts: collides ? [...conflicts, "repository"] : conflicts,
  };
}

export function Editor({ view, edit }: { view: DraftView; edit: Edit }) {
  const { id } = view;
  const [, setEdit] = useEdit(id);
  const { digest, base, values, conflicts } = edit;
  const saving = useMutation(
    trpc.issue.edit.mutationOptions({
      async onSuccess(result) {
        await invalidateDraft(id);
        const { digest, draft } = await queryClient.ensureQueryData(optionsOf(draftQueries(id).draft));
        setEdit(result.conflicts.length > 0 && draft ? rebased(edit, startEdit(digest, draft)) : null);
        window.scrollTo(0, 0);
      },
    }),
  );
  const changes = Object.fromEntries(
    Object.entries(values).filter(([name, value]) => value !== base[name as ValueName]),
  );
  function isStored() {
    if (!view.draft || view.digest === digest) return false;
    const stored = startEdit(view.digest, view.draft).base;
    return Object.entries(changes).every(([name, value]) => stored[name as ValueName].trim() === value.trim());
  }
  const error = useLostResponse(saving, isStored, () => [setEdit(null), window.scrollTo(0, 0)]);
  const takeTheirs = (name: ValueName) =>
    setEdit({
      ...edit,
      values: { ...values, [name]: base[name] },
      conflicts: conflicts.filter((each) => each !== name),
    });
  return (
    <>
      {conflicts.length > 0 && (
        <Notice tone="warning" title="Somebody changed the same words while you were editing">
          Nothing has been saved. Their text is shown under each conflicting field. Merge it into yours or use theirs,
          then save again.
        </Notice>
      )}
      <DraftForm
        values={values}
        action="Save"
        mutation={{ isPending: saving.isPending, error }}
        below={(name) =>
          conflicts.includes(name) && (
            <Notice tone="warning" title="Theirs" action={<Button onClick={() => takeTheirs(name)}>Use theirs</Button>}>
              <MarkedText text={base[name] || "(empty)"} />
            </Notice>
          )
        }
        onChange={(values) => setEdit({ ...edit, values })}
        onSave={() => saving.mutate({ id, digest, ...changes })}
        onCancel={() => setEdit(null)}
      />
    </>
  );
}
