"use client";

import { FolderX, Hourglass } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { type Project, useMe, useProject } from "@/components/platform/data/hooks";
import { ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { PageHeader } from "@/components/platform/ui/page-header";
import { useRouteId } from "@/components/platform/ui/use-route-id";

const CurrentProject = createContext<Project | null>(null);

/** The project in the URL, for any page under `/projects/<id>`. */
export const useCurrentProject = () => use(CurrentProject) as Project;

export function CurrentProjectProvider({ children }: { children: ReactNode }) {
  const id = useRouteId();
  const project = useProject(id);
  const isHeld = useMe().holds.some(({ projectId }) => projectId === id);
  if (!id) return null;
  if (!project && isHeld) {
    return (
      <>
        <PageHeader title="Project on hold" />
        <EmptyState icon={Hourglass} title="Waiting for an owner">
          Ask one of the project's owners to sign in and review access. This page then opens by itself.
        </EmptyState>
      </>
    );
  }
  if (!project) {
    return (
      <>
        <PageHeader title="Project not found" />
        <EmptyState
          icon={FolderX}
          title="You are not in this project"
          action={<ButtonLink href="/">Go to the inbox</ButtonLink>}
        >
          Check the address, or ask one of its owners for an invitation link.
        </EmptyState>
      </>
    );
  }
  return (
    <CurrentProject key={id} value={project}>
      {children}
    </CurrentProject>
  );
}
