"use client";

import type { ReactNode } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ProjectHeader } from "@/components/identity/project/project-header";
import { PROJECT_SETTINGS_TABS, projectPath } from "@/components/platform/navigation";
import { SettingsBody } from "@/components/platform/ui/settings";
import { Tabs } from "@/components/platform/ui/tabs";

export default function ProjectSettingsLayout({ children }: { children: ReactNode }) {
  const { id } = useCurrentProject();
  const tabs = PROJECT_SETTINGS_TABS.map(({ label, path }) => ({ label, href: projectPath(id, path) }));
  return (
    <>
      <ProjectHeader title="Settings" />
      <Tabs label="Project settings" tabs={tabs} />
      <SettingsBody>{children}</SettingsBody>
    </>
  );
}
