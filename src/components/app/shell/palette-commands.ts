import { Box, Keyboard, LogOut, Plus, Settings, UserRound } from "lucide-react";
import { useSignOut } from "@/components/identity/account/auth";
import { useMe } from "@/components/platform/data/hooks";
import {
  ACCOUNT_TABS,
  MAIN_PAGES,
  PROJECT_PAGES,
  PROJECT_SETTINGS_TABS,
  projectPath,
} from "@/components/platform/navigation";
import { setTheme, THEMES } from "@/components/platform/ui/theme";
import { KIND_ICONS } from "@/components/reviews/kind-icon";
import { useReviews } from "@/components/reviews/queries";
import { useOpenOverlay } from "./overlays";
import type { CommandGroup, PaletteCommand } from "./palette-group";

const SHOWN_AT_FIRST = 5;

const PROJECT_DESTINATIONS = [
  ...PROJECT_PAGES,
  ...PROJECT_SETTINGS_TABS.slice(1).map((tab) => ({ ...tab, icon: Settings })),
];

const projectCommands = ({ id, name }: { id: string; name: string }): PaletteCommand[] =>
  PROJECT_DESTINATIONS.map(({ label, path, icon }) => ({
    id: projectPath(id, path),
    href: projectPath(id, path),
    icon,
    ...(path ? { label, detail: name, onlyWhenSearching: true } : { label: name, icon: Box }),
  }));

export function useCommands(): CommandGroup[] {
  const { projects } = useMe();
  const { reviews } = useReviews({ waitingForMe: true });
  const openOverlay = useOpenOverlay();
  const signOut = useSignOut();
  return [
    {
      heading: "Waiting for you",
      commands: reviews.map(({ id, title, kind, target }, index) => ({
        id,
        label: title,
        detail: target?.branch ?? undefined,
        icon: KIND_ICONS[kind],
        href: `/reviews/${id}`,
        onlyWhenSearching: index >= SHOWN_AT_FIRST,
      })),
    },
    {
      heading: "Pages",
      commands: [
        ...MAIN_PAGES,
        ...ACCOUNT_TABS.map((tab) => ({ ...tab, icon: UserRound, detail: "Account settings" })),
      ].map(({ path, ...page }) => ({ ...page, id: path, href: path })),
    },
    { heading: "Projects", commands: projects.flatMap(projectCommands) },
    {
      heading: "Actions",
      commands: [
        { id: "project", label: "New project", icon: Plus, run: () => openOverlay("newProject") },
        ...THEMES.map(({ theme, label, icon }) => ({
          id: theme,
          label: `${label} theme`,
          icon,
          run: () => setTheme(theme),
        })),
        { id: "shortcuts", label: "Keyboard shortcuts", icon: Keyboard, run: () => openOverlay("shortcuts") },
        { id: "sign-out", label: "Sign out", icon: LogOut, run: () => signOut.mutate() },
      ],
    },
  ];
}
