import { useMutation } from "@tanstack/react-query";
import { useRouter, useSearchParams } from "next/navigation";
import { use } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { DraftForm, type Values } from "@/components/issues/draft-form";
import { type Outputs, trpc } from "@/components/platform/data/trpc";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import { fieldsFrom } from "@/lib/issues/draft";
import { VCM_REPOSITORY } from "@/lib/issues/repository";
import { Heading } from "../parts/heading";
import { StudioContext, useStudioUrls } from "../studio";

/** With `?path=`, the draft is about that file's managed text. */
export function NewDraft({ settings: { repository, vcmVersion } }: { settings: Outputs["issue"]["settings"] }) {
  const { id: projectId } = useCurrentProject();
  const worktreeId = use(StudioContext)?.worktree.id;
  const path = useSearchParams().get("path");
  const router = useRouter();
  const { to } = useStudioUrls();
  const [typed, setTyped] = useJsonDraft<Values>(`${projectId}:new-issue:${path ?? ""}`);
  const values = typed ?? {
    ...fieldsFrom(() => ""),
    repository: repository ?? "",
    version: (repository === VCM_REPOSITORY && vcmVersion) || "",
    affected: path ? `- \`${path}\`` : "",
  };
  const saving = useMutation(
    trpc.issue.draft.mutationOptions({
      onSuccess({ id }) {
        setTyped(null);
        router.replace(`/reviews/${id}`);
      },
    }),
  );
  const origin = path ? "managed_block" : "form";
  return (
    <section className="flex max-w-[46rem] flex-col gap-5">
      <Heading title="New issue draft">The privacy review comes next, and then your confirmation.</Heading>
      <DraftForm
        values={values}
        action="Save and review"
        mutation={{ isPending: saving.isPending || saving.isSuccess, error: saving.error }}
        onChange={setTyped}
        onSave={() =>
          saving.mutate({ ...values, repository: values.repository || undefined, projectId, worktreeId, origin })
        }
        onCancel={() => [setTyped(null), router.push(to("/feedback"))]}
      />
    </section>
  );
}
