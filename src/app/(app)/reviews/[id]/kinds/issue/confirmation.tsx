import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { type DraftView, invalidateDraft } from "@/components/issues/queries";
import { StageBadge } from "@/components/issues/stage-badge";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Dialog } from "@/components/platform/ui/dialog";
import { Link } from "@/components/platform/ui/link";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { Skeleton } from "@/components/platform/ui/skeleton";
import { type Draft, issueOf } from "@/lib/issues/draft";
import { countOf } from "@/lib/platform/text/count";
import { useLostResponse } from "../../use-lost-response";
import { MarkedText } from "./marked-text";

function Part({ label, isWide, children }: { label: string; isWide?: boolean; children: ReactNode }) {
  return (
    <div className={isWide ? "min-w-0 sm:col-span-2" : "min-w-0"}>
      <dt className="mb-0.5 font-medium text-faint text-sm">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </div>
  );
}

function Similar({
  issues,
}: {
  issues: { number: number; url: string; title: string; state: "open" | "closed" }[] | null;
}) {
  if (!issues?.length)
    return <span className="text-muted">{issues ? "None found." : "GitHub could not be searched."}</span>;
  return (
    <ul className="divide-y rounded-lg border text-sm">
      {issues.map(({ number, url, title, state }) => (
        <li key={number}>
          <a
            href={url}
            target="_blank"
            rel="noreferrer"
            className="flex touch:min-h-11 items-center gap-2 px-3 py-2 hover:bg-subtle"
          >
            <span className="min-w-0 flex-1">
              {title} <span className="text-faint">#{number}</span>
            </span>
            <StageBadge stage="submitted" filed={{ state }} />
          </a>
        </li>
      ))}
    </ul>
  );
}

/** On a phone, Submit opens right under the finger, so a double tap must not reach it. */
const HOLD_MS = 800;

type ConfirmationProps = { view: DraftView; isLastApproval: boolean; hasApproved: boolean; onClose: () => void };

export function Confirmation({ view: live, isLastApproval, hasApproved, onClose }: ConfirmationProps) {
  // Snapshot the draft when the dialog opens. The server refuses the submission if the draft has changed since.
  const [{ id, digest, attempts, draft, findings, isInDoubt }] = useState(live);
  const { title, body } = issueOf(draft as Draft);
  const github = useQuery(trpc.github.account.queryOptions());
  const preview = useQuery(trpc.issue.preview.queryOptions({ id, digest }, { gcTime: 0 }));
  const options = { onSettled: () => invalidateDraft(id) };
  const submission = useMutation(trpc.issue.submit.mutationOptions(options));
  const leave = () => [onClose(), window.scrollTo(0, 0)];
  const error = useLostResponse(submission, () => live.attempts > attempts || hasApproved, leave);
  const retargeting = useMutation(trpc.issue.edit.mutationOptions(options));
  const login = github.data?.account?.login ?? null;
  const { movedTo, warning, similar = null } = preview.data ?? {};
  const kept = new Set(findings.map(({ key }) => key)).size;

  const [isHeld, setHeld] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setHeld(false), HOLD_MS);
    return () => clearTimeout(timer);
  }, []);

  function confirmAs(as: string | null, label: string, variant?: "primary") {
    return (
      <Button
        variant={variant}
        busy={submission.isPending && submission.variables.login === as}
        disabledReason={isHeld ? "Read it first." : !github.data && "Your account has not loaded yet."}
        onClick={() =>
          submission.isPending || submission.mutate({ id, digest, attempts, login: as }, { onSuccess: leave })
        }
      >
        {label}
      </Button>
    );
  }
  const takeNewName = () => retargeting.mutate({ id, digest, repository: movedTo }, { onSuccess: onClose });

  return (
    <Dialog wide title="Submit this issue?" onClose={onClose}>
      <div className="mb-4 flex flex-col gap-2">
        <Notice tone="warning" title="This is published, and you cannot delete it">
          Everyone who can see the repository can read it, and its watchers are notified. No check finds everything, so
          read it once more.
          {kept > 0 && ` It contains ${countOf(kept, "privacy finding")} that somebody chose to keep.`}
        </Notice>
        {isInDoubt && (
          <Notice tone="danger">
            An earlier attempt may have created this issue already. Countersign checks for it first, but GitHub can take
            minutes to list a new issue.
          </Notice>
        )}
        {warning && <Notice tone="danger">{warning}</Notice>}
        {movedTo && (
          <Notice
            tone="danger"
            action={
              <Button busy={retargeting.isPending} onClick={takeNewName}>
                Use the new name
              </Button>
            }
          >
            The repository is now {movedTo}.
          </Notice>
        )}
        {!isLastApproval && <Notice>The policy needs more approvals. Whoever gives the last one submits it.</Notice>}
      </div>
      <dl className="grid gap-4 sm:grid-cols-2">
        <Part label="Repository">{draft?.repository}</Part>
        <Part label="Posted as">
          {login ?? (
            <>
              Whoever you are signed in as on GitHub.{" "}
              <Link href="/account/github" className="text-accent underline">
                Add a token
              </Link>{" "}
              to submit from here.
            </>
          )}
        </Part>
        <Part label="Title" isWide>
          <MarkedText text={title} className="font-semibold" />
        </Part>
        <Part label="Similar issues" isWide>
          {preview.isPending ? <Skeleton className="h-6" /> : <Similar issues={similar} />}
        </Part>
        <Part label="Body" isWide>
          <MarkedText text={body} className="rounded-lg border bg-subtle px-3 py-2 font-mono text-xs leading-5" />
        </Part>
      </dl>
      <div className="sticky -bottom-5 -mx-5 mt-4 -mb-5 flex flex-wrap justify-end gap-2 border-t bg-raised px-5 pt-3 pb-[max(1.25rem,env(safe-area-inset-bottom))] max-sm:*:flex-auto">
        <ErrorNotice error={error ?? retargeting.error ?? github.error} className="basis-full!" />

        <Button onClick={onClose}>Cancel</Button>
        {isLastApproval && confirmAs(null, "Submit by hand", login ? undefined : "primary")}
        {isLastApproval ? login && confirmAs(login, "Submit issue", "primary") : confirmAs(null, "Approve", "primary")}
      </div>
    </Dialog>
  );
}
