import { useMutation } from "@tanstack/react-query";
import { CircleHelp, ExternalLink, Hand, Send } from "lucide-react";
import { useEffect } from "react";
import { usePeople } from "@/components/identity/project/people";
import { type DraftView, invalidateDraft } from "@/components/issues/queries";
import { StageBadge } from "@/components/issues/stage-badge";
import { trpc } from "@/components/platform/data/trpc";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { buttonClass } from "@/components/platform/ui/button-class";
import { CopyButton } from "@/components/platform/ui/copy-button";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { type Draft, issueOf } from "@/lib/issues/draft";
import { FAILURES } from "@/lib/issues/failures";

type Props = { view: DraftView };

function Submitted({ id, filed }: { id: string; filed: NonNullable<DraftView["filed"]> }) {
  const { mutate: refresh } = useMutation(trpc.issue.refresh.mutationOptions());
  useEffect(() => refresh({ id }), [refresh, id]);
  return (
    <Notice tone="success" title="Submitted" action={filed.state && <StageBadge stage="submitted" filed={filed} />}>
      <a href={filed.url} target="_blank" rel="noreferrer" className="underline">
        Issue #{filed.number} on GitHub
      </a>
    </Notice>
  );
}

/** Lets the user record the issue's URL or go back to the draft, when only they know whether the issue exists. */
function RecordIssue({ view: { id }, back }: Props & { back: string }) {
  const [url, setUrl] = useDraft(`${id}:issue-url`);
  const options = { onSuccess: () => setUrl(""), onSettled: () => invalidateDraft(id) };
  const record = useMutation(trpc.issue.record.mutationOptions(options));
  const reopen = useMutation(trpc.issue.reopen.mutationOptions(options));
  return (
    <Form onSubmit={() => record.mutate({ id, url })}>
      <Field label="The issue’s address" error={(record.error ?? reopen.error)?.message}>
        <div className="flex flex-wrap gap-2 max-sm:*:grow">
          <Input
            type="url"
            required
            value={url}
            onChange={({ target }) => setUrl(target.value)}
            className="sm:flex-1 sm:basis-56"
          />
          <Button type="submit" busy={record.isPending}>
            Record it
          </Button>
          <Button busy={reopen.isPending} onClick={() => reopen.mutate({ id })}>
            {back}
          </Button>
        </div>
      </Field>
    </Form>
  );
}

function ByHand({ view }: Props) {
  const { title, body } = issueOf(view.draft as Draft);
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <a
          href={view.link?.url}
          target="_blank"
          rel="noreferrer"
          className={buttonClass({ variant: "primary" }, "max-sm:w-full")}
        >
          <ExternalLink />
          Open GitHub’s form
        </a>
        <CopyButton size="md" text={title}>
          Copy title
        </CopyButton>
        <CopyButton size="md" text={body}>
          Copy body
        </CopyButton>
      </div>
      <RecordIssue view={view} back="I did not submit it" />
    </>
  );
}

function Unknown({ view }: Props) {
  const { mayWrite } = usePeople();
  const { id } = view;
  const look = useMutation(trpc.issue.refresh.mutationOptions({ onSettled: () => invalidateDraft(id) }));
  const action = (
    <Button busy={look.isPending} onClick={() => look.mutate({ id })}>
      Look again
    </Button>
  );
  return (
    <>
      <Notice tone="warning" icon={CircleHelp} title="It is not known whether the issue was created" action={action}>
        GitHub’s answer was lost. Countersign looks for the issue for an hour, and never sends it again by itself.
        {look.isSuccess && " It is not listed yet, which can take minutes."}
      </Notice>
      <ErrorNotice error={look.error} />
      {mayWrite && <RecordIssue view={view} back="Back to the draft" />}
    </>
  );
}

/** Shows the progress of submitting the draft to GitHub, and what to do next. */
export function Progress({ view }: Props) {
  const { nameOf, me, mayWrite } = usePeople();
  const { id, stage, filed, lastAttempt: attempt, link } = view;
  if (filed) return <Submitted id={id} filed={filed} />;
  if (!attempt) return null;
  if (stage === "unknown") return <Unknown view={view} />;
  if (stage === "sending")
    return <Notice tone="accent" icon={Send} title={`${nameOf(attempt.userId)} is sending it to GitHub…`} />;
  if (stage === "by_hand") {
    const title =
      attempt.userId === me.id ? "Now open the issue on GitHub" : `${nameOf(attempt.userId)} is submitting it by hand`;
    return (
      <>
        <Notice tone="accent" icon={Hand} title={title}>
          {link?.hasBody ? "The form comes filled in." : "The body is too long for a link, so copy it into the form."}{" "}
          Afterwards, record the issue’s address here.
        </Notice>
        {mayWrite && link && <ByHand view={view} />}
      </>
    );
  }
  return (
    stage === "failed" &&
    attempt.failure && (
      <Notice tone="danger" title="The issue was not created">
        {FAILURES[attempt.failure.code]}{" "}
        {attempt.failure.retryAt && (
          <>
            You can try again <RelativeTime date={attempt.failure.retryAt} />.
          </>
        )}
      </Notice>
    )
  );
}
