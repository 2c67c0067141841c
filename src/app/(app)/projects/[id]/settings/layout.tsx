"use client";

import type { ReactNode } from "react";
import { useCurrentProject } from "@/components/project/current-project";
import { ProjectHeader } from "@/components/project/project-header";
import { PROJECT_SETTINGS_TABS, projectPath } from "@/components/shell/navigation";
import { SettingsBody } from "@/components/ui/settings";
import { Tabs } from "@/components/ui/tabs";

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
