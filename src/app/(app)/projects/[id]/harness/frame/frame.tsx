"use client";

import clsx from "clsx";
import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { ProjectHeader } from "@/components/identity/project/project-header";
import { Notice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { useRowKeys } from "@/components/reviews/list/use-row-keys";
import { Heading } from "../parts/heading";
import { StudioContext } from "../studio";
import { VIEWS } from "../views";
import { ViewList, ViewMenu } from "./navigation";
import { NoScan } from "./no-scan";
import { Toolbar } from "./toolbar";
import { useScan } from "./use-scan";

export function Frame({ children }: { children: ReactNode }) {
  const scan = useScan();
  const { studio, checkout, worktree } = scan;
  const path = usePathname().replace(/^.*?\/harness/, "");
  const openPath = useSearchParams().get("path");
  const openKind = studio?.files.find((file) => file.path === openPath)?.kind;
  const view = VIEWS.find((each) =>
    path === "/file"
      ? openKind && each.kinds?.includes(openKind)
      : each.path === (path === "/edit" ? "/changes" : path),
  );
  // The editor needs a scan, although the view that it is listed under does not.
  const standsAlone = view?.standsAlone && view.path === path;
  useRowKeys();
  return (
    <StudioContext value={studio}>
      <ProjectHeader title="Harness Studio" />
      <div className="flex flex-1">
        <ViewList open={view} />
        <div className="min-w-0 flex-1">
          <div className={clsx("gutter flex flex-wrap items-center gap-2 border-b py-2", !worktree && "xl:hidden")}>
            <ViewMenu open={view} />
            {checkout && worktree && <Toolbar checkouts={scan.checkouts} checkout={checkout} worktree={worktree} />}
          </div>
          {studio && !standsAlone && !checkout?.online && worktree?.scannedAt && (
            <p role="status" className="gutter border-b bg-subtle py-2 text-muted text-sm">
              This checkout is offline. You see its last scan, from <RelativeTime date={worktree.scannedAt} />. It comes
              back when an agent next starts there, or with <code className="code">countersign connector</code>.
            </p>
          )}
          <div className="@container gutter mx-auto flex max-w-7xl flex-col gap-7 pt-5 pb-16">
            {studio && view?.about && view.path === path && (
              <div className="max-md:-mb-2 max-md:[&_h2]:sr-only">
                <Heading title={view.label}>{view.about}</Heading>
              </div>
            )}
            {studio && !standsAlone && worktree?.failure && (
              <Notice tone="danger" title="The last scan failed, so this may be out of date">
                {worktree.failure}
              </Notice>
            )}
            {studio || standsAlone ? children : <NoScan {...scan} />}
          </div>
        </div>
      </div>
    </StudioContext>
  );
}
