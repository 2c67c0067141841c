"use client";

import { CloudOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { LazyPushSync } from "@/components/activity/push/lazy-sync";
import { useConnection } from "@/components/platform/data/connection";
import { useMe } from "@/components/platform/data/hooks";
import { onDemand } from "@/components/platform/ui/on-demand";
import { SetPageTitle } from "@/components/platform/ui/page-title";
import { isolated } from "@/lib/platform/text/scripts";
import { Overlays } from "./overlays";
import { Sidebar } from "./sidebar";
import { TabBar } from "./tab-bar";
import { useInboxCount } from "./waiting-count";

const HoldNotices = onDemand(() => import("./hold-notices"));

const AnyHolds = () => useMe().holds.length > 0 && <HoldNotices />;

function TabTitle({ title }: { title: string | undefined }) {
  const count = useInboxCount();
  return <title>{`${count ? `(${count}) ` : ""}${title ? `${isolated(title)} · ` : ""}Countersign`}</title>;
}

function OfflineNotice() {
  const offline = useConnection() === "offline";
  return (
    <div
      role="status"
      className="pointer-events-none fixed inset-x-0 top-0 z-40 flex justify-center md:top-2 md:left-56"
    >
      {offline && (
        // On a phone it is a strip, thin enough to leave the page's title readable.
        <p className="flex animate-enter items-center justify-center gap-2 bg-warning-soft text-xs max-md:flex-1 md:rounded-full md:border md:border-warning/40 md:px-3 md:py-1 md:text-sm md:shadow-overlay">
          <CloudOff className="text-warning max-md:size-3" />
          Offline. This page updates when you reconnect.
        </p>
      )}
    </div>
  );
}

/** The frame of every signed-in page. The window scrolls, so a page can use `sticky` at either edge. */
export function Shell({ children }: { children: ReactNode }) {
  const [title, setTitle] = useState<string>();
  return (
    <Overlays>
      <TabTitle title={title} />
      <a
        href="#main"
        className="fixed -top-20 left-2 z-50 rounded-md bg-accent-solid px-3 py-1.5 text-on-accent focus:top-2"
      >
        Skip to the page
      </a>
      <Sidebar />
      <div className="flex min-h-dvh flex-col md:pl-56 print:pl-0">
        <main id="main" className="flex min-w-0 flex-1 flex-col">
          <AnyHolds />
          <SetPageTitle value={setTitle}>{children}</SetPageTitle>
        </main>
        <TabBar />
      </div>
      <OfflineNotice />
      <LazyPushSync />
    </Overlays>
  );
}
