"use client";

import { ChevronDown } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { isProjectPageOpen, PROJECT_PAGES, projectPath } from "@/components/platform/navigation";
import { Button } from "@/components/platform/ui/button";
import { Menu, MenuItem } from "@/components/platform/ui/menu";
import { PageHeader } from "@/components/platform/ui/page-header";
import { usePageTitle } from "@/components/platform/ui/page-title";
import { useCurrentProject } from "./current-project";

/** A project page's header. Phones have no sidebar, so there it also leads to the project's other pages. */
export function ProjectHeader({ title, children }: { title: string; children?: ReactNode }) {
  const { id, name } = useCurrentProject();
  const pathname = usePathname();
  usePageTitle(`${title} · ${name}`);
  return (
    <PageHeader title={title} parent={{ label: name, href: projectPath(id) }}>
      {children}
      <Menu
        label="Project pages"
        trigger={(props) => (
          <Button
            variant="ghost"
            size="icon"
            icon={ChevronDown}
            aria-label="Project pages"
            className="-mr-3 md:hidden"
            {...props}
          />
        )}
      >
        {PROJECT_PAGES.map((page) => (
          <MenuItem
            key={page.path}
            icon={page.icon}
            href={projectPath(id, page.path)}
            checked={isProjectPageOpen(pathname, id, page)}
          >
            {page.label}
          </MenuItem>
        ))}
      </Menu>
    </PageHeader>
  );
}
