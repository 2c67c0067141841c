import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useRefreshMe } from "@/components/identity/account/refresh-me";
import { trpc } from "@/components/platform/data/trpc";
import { projectPath } from "@/components/platform/navigation";
import { NameDialog } from "@/components/platform/ui/name-dialog";
import type { OverlayProps } from "./overlays";

export default function NewProject({ onClose }: OverlayProps) {
  const router = useRouter();
  const refreshMe = useRefreshMe();
  const create = useMutation(
    trpc.project.create.mutationOptions({
      async onSuccess({ id }) {
        await refreshMe();
        router.push(projectPath(id));
        onClose();
      },
    }),
  );
  return (
    <NameDialog
      title="New project"
      description="A project has its own members and approval policy, and takes any number of repositories."
      label="Project name"
      action="Create project"
      mutation={create}
      onSubmit={(name) => create.mutate({ name })}
      onClose={onClose}
    />
  );
}
