import { useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useMe, useNames, useProject } from "@/components/platform/data/hooks";
import { type Outputs, trpc } from "@/components/platform/data/trpc";
import { projectPath } from "@/components/platform/navigation";

export type EngineerChat = Outputs["engineer"]["get"];

/** The project's Harness Engineer, the checkout that runs it, and the reason if the user cannot message it. */
export function useEngineer(projectId: string) {
  const query = useQuery(trpc.engineer.get.queryOptions({ projectId }));
  const checkouts = useQuery(trpc.checkout.list.queryOptions({ projectId })).data;
  const [{ user }, role] = [useMe(), useProject(projectId)?.role];
  const chat = query.data;
  const host = checkouts?.find(({ id }) => id === chat?.checkoutId);
  const hostName = useNames().get(host?.ownerId ?? "");
  const isForbidden = host && host.ownerId !== user.id && !chat?.state.isShared;
  const obstacle =
    (role === "viewer" && "A viewer can watch, but not write.") ||
    (isForbidden && `It does not run on an API key, so only ${hostName} can write to it.`) ||
    (host && !host.online && `${hostName}’s checkout, in which it runs, is offline.`);
  return { query, chat, host, hostName, obstacle };
}

export type Engineer = ReturnType<typeof useEngineer>;

/** Hands work to the Engineer from another page, and then shows the chat. */
export function useHandOver(projectId: string, worktreeId: string) {
  const router = useRouter();
  const showChat = () => router.push(projectPath(projectId, `/harness/engineer?at=${worktreeId}`));
  return { showChat, asking: useMutation(trpc.engineer.ask.mutationOptions({ onSuccess: showChat })) };
}

export const messageDraftOf = (projectId: string) => `engineer:${projectId}`;
