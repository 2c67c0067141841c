"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { ProjectHeader } from "@/components/project/project-header";
import { useRowKeys } from "@/components/review-list/use-row-keys";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { Tabs } from "@/components/ui/tabs";
import { StudioContext, useAddresses } from "../studio";
import { VIEWS } from "../views";
import { NoScan } from "./no-scan";
import { Toolbar } from "./toolbar";
import { useScan } from "./use-scan";

export function Frame({ children }: { children: ReactNode }) {
  const scan = useScan();
  const { studio, checkout, worktree } = scan;
  const { to } = useAddresses();
  const path = usePathname().replace(/^.*?\/harness/, "");
  const openPath = useSearchParams().get("path");
  const openKind = studio?.files.find((file) => file.path === openPath)?.kind;
  const view = VIEWS.find((each) =>
    path === "/file" ? openKind && each.kinds?.includes(openKind) : each.path === path,
  );
  useRowKeys();
  return (
    <StudioContext value={studio}>
      <ProjectHeader title="Harness Studio" />
      {checkout && worktree && <Toolbar checkouts={scan.checkouts} checkout={checkout} worktree={worktree} />}
      <Tabs
        label="Harness views"
        current={path === "/edit" ? to("/changes") : view && to(view.path)}
        tabs={VIEWS.map(({ label, path }) => ({ label, href: to(path) }))}
      />
      <div className="gutter flex w-full max-w-7xl flex-col gap-8 pt-6 pb-16">
        {studio && !view?.standsAlone && worktree?.failure && (
          <Notice tone="danger" title="The last scan failed, so this may be out of date">
            {worktree.failure}
          </Notice>
        )}
        {studio && !view?.standsAlone && !checkout?.online && worktree?.scannedAt && (
          <Notice>
            This checkout is offline. You see its last scan, from <RelativeTime date={worktree.scannedAt} />. It comes
            back when an agent next starts there, or with <code className="code">countersign connector</code>.
          </Notice>
        )}
        {studio || view?.standsAlone ? children : <NoScan {...scan} />}
      </div>
    </StudioContext>
  );
}
