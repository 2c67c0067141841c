import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { type Outputs, trpc } from "@/components/platform/data/trpc";
import { Document } from "@/components/platform/document/document";
import { Button } from "@/components/platform/ui/button";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { INSTALLERS } from "@/lib/harness/installers";
import type { HarnessFile } from "@/lib/harness/report";
import { printable } from "@/lib/platform/text/printable";
import { useStudioUrls } from "../studio";
import { Source } from "./source";

export type Text = Outputs["harness"]["text"];

function Rendered({ text: { fields, parts } }: { text: Text }) {
  return (
    <>
      {fields.length > 0 && (
        <dl className="grid gap-x-4 border-b px-4 py-3 text-sm md:grid-cols-[fit-content(10rem)_1fr] md:gap-y-1 md:px-6">
          {fields.map(({ key, value }) => (
            <div key={key} className="wrap-anywhere contents">
              <dt className="font-mono text-faint text-xs leading-5">{printable(key)}</dt>
              <dd className="min-w-0 whitespace-pre-line max-md:mb-1.5">{printable(value)}</dd>
            </div>
          ))}
        </dl>
      )}
      <div className="flex flex-col gap-4 px-4 py-5 md:px-6">
        {parts?.length === 0 && <p className="text-muted text-sm">It has no text.</p>}
        {parts?.map(({ installer, line, html }) =>
          installer ? (
            <div key={`${installer} ${line}`} className="-mx-2 rounded-lg border border-accent/30 md:-mx-3">
              <p className="flex items-center gap-1.5 rounded-t-lg bg-accent-soft px-2 py-1.5 font-medium text-accent text-xs md:px-3">
                <Lock className="size-3.5" />
                Managed by {INSTALLERS[installer].label}
              </p>
              <div className="px-2 py-3 md:px-3">
                <Document html={html} />
              </div>
            </div>
          ) : (
            <Document key={line} html={html} />
          ),
        )}
      </div>
    </>
  );
}

export function Content({ file, digest }: { file: HarnessFile; digest: string }) {
  const { path, findings } = file;
  const { id: projectId } = useCurrentProject();
  const { to } = useStudioUrls();
  const query = useSearchParams();
  const line = Number(query.get("line"));
  const loading = useQuery(
    trpc.harness.text.queryOptions({ projectId, path, digest }, { placeholderData: keepPreviousData, gcTime: 30_000 }),
  );
  const text = loading.data;
  if (!text) return <NotLoaded query={loading} height="h-60" />;
  const isSource = !text.parts || line > 0 || query.get("as") === "source";
  return (
    <section aria-label="Content" className="overflow-hidden rounded-xl border shadow-control">
      {text.parts && (
        <div className="flex gap-1 border-b bg-subtle p-1.5">
          {Object.entries({ Rendered: null, Source: "source" }).map(([label, as]) => (
            <Button
              key={label}
              size="sm"
              variant={isSource === Boolean(as) ? "secondary" : "ghost"}
              aria-pressed={isSource === Boolean(as)}
              onClick={() => history.replaceState(null, "", to("/file", { path, as }))}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
      {isSource ? <Source text={text} findings={findings} line={line} /> : <Rendered text={text} />}
    </section>
  );
}
