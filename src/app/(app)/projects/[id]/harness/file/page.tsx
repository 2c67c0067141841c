"use client";

import { FileX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { Notice } from "@/components/platform/ui/notice";
import { EditButton } from "../edit/edit-button";
import { FileBadges } from "../parts/badges";
import { FindingRows } from "../parts/findings";
import { Heading } from "../parts/heading";
import { useStudio, useStudioUrls } from "../studio";
import { Content } from "./content";
import { Details } from "./details";

export default function FilePage() {
  const path = useSearchParams().get("path") ?? "";
  const file = useStudio().files.find((each) => each.path === path || each.aliases.includes(path));
  const { to } = useStudioUrls();
  if (!file) {
    return (
      <EmptyState
        icon={FileX}
        title="This worktree has no such harness file"
        action={<ButtonLink href={to("")}>Go to the overview</ButtonLink>}
      >
        It may have been moved or deleted.
      </EmptyState>
    );
  }
  const { name, findings, obstacle, digest } = file;
  const isReported = findings.some(({ message }) => message === obstacle?.message);
  return (
    <div className="grid gap-x-8 gap-y-4 @3xl:grid-cols-[minmax(0,1fr)_14rem]">
      <div className="mb-1 min-w-0 @3xl:col-span-2">
        <Heading
          title={name}
          action={
            <>
              <FileBadges file={file} />
              {digest && <EditButton file={file} />}
            </>
          }
        >
          {name !== file.path && <span className="font-mono text-xs">{file.path}</span>}
        </Heading>
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        {findings.length > 0 && (
          <section aria-label="Findings" className="max-h-80 overflow-y-auto rounded-xl border">
            <FindingRows findings={findings} />
          </section>
        )}
        {obstacle && !isReported && <Notice>{obstacle.message}</Notice>}
        {digest && <Content key={file.path} file={file} digest={digest} />}
      </div>
      <Details file={file} />
    </div>
  );
}
