import { Plus } from "lucide-react";
import { usePathname } from "next/navigation";
import { useMe } from "@/components/platform/data/hooks";
import { isProjectPageOpen, isWithin, PROJECT_PAGES, projectPath } from "@/components/platform/navigation";
import { Avatar } from "@/components/platform/ui/avatar";
import { NAV_ITEM, NavLink } from "./nav-item";
import { useOpenOverlay } from "./overlays";

/** With more projects than this, only the open one lists its pages. */
const MAX_EXPANDED = 2;

export function ProjectNav() {
  const { projects } = useMe();
  const pathname = usePathname();
  const openOverlay = useOpenOverlay();
  return (
    <nav aria-label="Projects" className="flex flex-col gap-px">
      <p className="px-2 pb-1 font-medium text-faint text-xs">Projects</p>
      {projects.map(({ id, name }) => (
        <div key={id} className="flex flex-col gap-px">
          <NavLink href={projectPath(id)} current={false} className="text-ink!">
            <Avatar name={name} size="sm" square className="-mx-0.5" />
            <span className="truncate">{name}</span>
          </NavLink>
          {(projects.length <= MAX_EXPANDED || isWithin(pathname, projectPath(id))) && (
            <div className="mb-1 ml-4 flex flex-col gap-px border-line-strong border-l pl-2">
              {PROJECT_PAGES.map((page) => (
                <NavLink
                  key={page.path}
                  href={projectPath(id, page.path)}
                  current={isProjectPageOpen(pathname, id, page)}
                >
                  <page.icon />
                  {page.label}
                </NavLink>
              ))}
            </div>
          )}
        </div>
      ))}
      <button type="button" className={NAV_ITEM} onClick={() => openOverlay("newProject")}>
        <Plus />
        New project
      </button>
    </nav>
  );
}
