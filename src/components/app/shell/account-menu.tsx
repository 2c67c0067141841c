import { ChevronsUpDown, Keyboard, LogOut, UserRound } from "lucide-react";
import { useSignOut } from "@/components/identity/account/auth";
import { useMe } from "@/components/platform/data/hooks";
import { Avatar } from "@/components/platform/ui/avatar";
import { Menu, MenuItem, MenuSeparator } from "@/components/platform/ui/menu";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { setTheme, THEMES, useTheme } from "@/components/platform/ui/theme";
import { NAV_ITEM } from "./nav-item";
import { useOpenOverlay } from "./overlays";

export function AccountMenu() {
  const { user } = useMe();
  const current = useTheme();
  const signOut = useSignOut();
  const openOverlay = useOpenOverlay();
  return (
    <>
      <ErrorNotice error={signOut.error} className="mb-2" />
      <Menu
        label="Account"
        trigger={(props) => (
          <button type="button" className={NAV_ITEM} {...props}>
            <Avatar name={user.name} size="sm" className="-mx-0.5" />
            <span className="flex-1 truncate">
              <span className="sr-only">Account: </span>
              {user.name}
            </span>
            <ChevronsUpDown className="size-3.5 text-faint" />
          </button>
        )}
      >
        <p className="truncate px-2 py-1.5 text-faint text-xs">{user.email}</p>
        <MenuItem icon={UserRound} href="/account">
          Account settings
        </MenuItem>
        <MenuItem icon={Keyboard} onSelect={() => openOverlay("shortcuts")}>
          Keyboard shortcuts
        </MenuItem>
        <MenuSeparator />
        {THEMES.map(({ theme, label, icon }) => (
          <MenuItem key={theme} icon={icon} checked={theme === current} onSelect={() => setTheme(theme)}>
            {label} theme
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
          Sign out
        </MenuItem>
      </Menu>
    </>
  );
}
