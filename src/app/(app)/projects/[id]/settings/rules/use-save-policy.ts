import { useMutation } from "@tanstack/react-query";
import { useRefreshMe } from "@/components/identity/account/refresh-me";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { identityOf, type Policy, type PolicyRule } from "@/lib/identity/projects/policy";

export function useSavePolicy(onSaved: () => void) {
  const { id: projectId } = useCurrentProject();
  const refreshMe = useRefreshMe();
  const mutation = useMutation(trpc.project.setPolicy.mutationOptions({ onSuccess: () => refreshMe().then(onSaved) }));
  return { mutation, save: (changes: Partial<Policy>) => mutation.mutate({ projectId, ...changes }) };
}

/** Compares by value, because another owner may have changed the list. */
export const withoutRule = (rules: PolicyRule[], gone: PolicyRule | null) =>
  rules.filter((rule) => !gone || identityOf(rule) !== identityOf(gone));
