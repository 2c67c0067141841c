import { type ComponentType, createContext, type ReactNode, use, useCallback, useLayoutEffect, useState } from "react";
import { AwaitedDialog, LOAD_FAILURE } from "@/components/platform/ui/on-demand";
import { useShortcut } from "@/components/platform/ui/use-shortcut";

// Loaded on demand: the shell counts towards every page's download.
const OVERLAYS = {
  palette: () => import("./palette"),
  shortcuts: () => import("./shortcut-help"),
  menu: () => import("./phone-menu"),
  newProject: () => import("./new-project"),
};

type OverlayName = keyof typeof OVERLAYS;
export type OverlayProps = { onClose: () => void };
type Open = {
  name: OverlayName;
  typedAhead: string;
  Overlay?: ComponentType<OverlayProps & { typedAhead: string }>;
  error?: Error;
};

const OpenOverlay = createContext<(name: OverlayName) => void>(() => {});

export const useOpenOverlay = () => use(OpenOverlay);

/** The dialogs that open from any page, one at a time. */
export function Overlays({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState<Open>();
  const show = useCallback(async (name: OverlayName) => {
    setOpen({ name, typedAhead: "" });
    const result = await OVERLAYS[name]().then(
      (code) => ({ Overlay: code.default }),
      () => ({ error: LOAD_FAILURE }),
    );
    setOpen((current) => (current?.name === name ? { ...current, ...result } : current));
  }, []);
  // An overlay that has just opened another must not close it.
  const close = () => setOpen((current) => (current?.name === open?.name ? undefined : current));
  useShortcut("mod+k", () => (open?.name === "palette" ? close() : show("palette")));
  useShortcut("?", () => show("shortcuts"));

  const isLoading = open !== undefined && !open.Overlay && !open.error;
  useLayoutEffect(() => {
    if (!isLoading) return;
    // Buffer keys typed while the overlay loads, so that they do not trigger the page's shortcuts.
    function hold(event: KeyboardEvent) {
      const { key } = event;
      if (key === "Escape") setOpen(undefined);
      if (key.length > 1 || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      setOpen((current) => current && { ...current, typedAhead: current.typedAhead + key });
    }
    addEventListener("keydown", hold, true);
    return () => removeEventListener("keydown", hold, true);
  }, [isLoading]);

  return (
    <OpenOverlay value={show}>
      {children}
      {open?.Overlay && <open.Overlay onClose={close} typedAhead={open.typedAhead} />}
      {open && !open.Overlay && (
        <AwaitedDialog download={{ error: open.error ?? null, refetch: () => show(open.name) }} onClose={close} />
      )}
    </OpenOverlay>
  );
}
