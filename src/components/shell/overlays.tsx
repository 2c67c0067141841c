import { createContext, lazy, type ReactNode, Suspense, use, useState } from "react";
import { useShortcut } from "@/components/ui/use-shortcut";

// Loaded on demand: the shell counts towards every page's download.
const OVERLAYS = {
  palette: lazy(() => import("./palette")),
  shortcuts: lazy(() => import("./shortcut-help")),
  menu: lazy(() => import("./phone-menu")),
  newProject: lazy(() => import("./new-project")),
};

type OverlayName = keyof typeof OVERLAYS;
export type OverlayProps = { onClose: () => void };

const OpenOverlay = createContext<(name: OverlayName) => void>(() => {});

export const useOpenOverlay = () => use(OpenOverlay);

/** The dialogs that open from any page, one at a time. */
export function Overlays({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState<OverlayName>();
  useShortcut("mod+k", () => setOpen(open === "palette" ? undefined : "palette"));
  useShortcut("?", () => setOpen("shortcuts"));
  const Overlay = open && OVERLAYS[open];
  // An overlay that has just opened another must not close it.
  const close = () => setOpen((current) => (current === open ? undefined : current));
  return (
    <OpenOverlay value={setOpen}>
      {children}
      <Suspense>{Overlay && <Overlay onClose={close} />}</Suspense>
    </OpenOverlay>
  );
}
