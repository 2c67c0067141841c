import { EyeOff, History, Sparkles, X } from "lucide-react";
import { useRef } from "react";
import { usePeople } from "@/components/identity/project/people";
import { reveal } from "@/components/platform/document/use-passages";
import { Button } from "@/components/platform/ui/button";
import { Counts } from "@/components/platform/ui/counts";
import { Select } from "@/components/platform/ui/field";
import { Notice } from "@/components/platform/ui/notice";
import type { ReviewDetail } from "@/components/reviews/queries";
import { SYSTEM } from "@/lib/platform/events/decider";
import { countOf } from "@/lib/platform/text/count";
import { currentVersion } from "@/lib/reviews/review";
import type { Reading } from "./use-reading";

type Props = { review: ReviewDetail; reading: Reading };

export function VersionNotice({ review, reading: { view, show, isAnnounced, dismissAnnouncement } }: Props) {
  const { nameOf, me } = usePeople();
  const { number, editorId } = currentVersion(review);
  if (view.version !== number) {
    return (
      <Notice icon={History} action={<Button onClick={() => show({ version: number })}>Open version {number}</Button>}>
        You are reading version {view.version}, which has been replaced.
      </Notice>
    );
  }
  if (!isAnnounced) return null;
  const maker =
    editorId === SYSTEM.userId
      ? "The files had changed in the checkout, so Countersign merged this version with those changes"
      : editorId
        ? `${editorId === me.id ? "You" : nameOf(editorId)} edited it`
        : "The agent revised it";
  const hadApprovals = review.versions.at(-2)?.votes.some(({ decision }) => decision === "approved");
  return (
    <Notice
      tone="accent"
      icon={Sparkles}
      title={`Version ${number} is new`}
      action={<Button variant="ghost" size="icon" icon={X} aria-label="Dismiss" onClick={dismissAnnouncement} />}
    >
      {maker}. {view.from && "This is what changed since you last looked."}{" "}
      {hadApprovals && "Approvals of earlier versions do not count."}
    </Notice>
  );
}

export function HiddenTextNotice({ count }: { count: number }) {
  const shown = useRef(0);
  if (count === 0) return null;
  function showNext() {
    // Privacy findings also use `mark`, but they have a title.
    const marks = document.querySelectorAll("#reader mark:not([title])");
    reveal(marks[shown.current++ % marks.length]);
  }
  return (
    <Notice
      tone="warning"
      icon={EyeOff}
      action={
        <Button size="sm" variant="ghost" className="-my-1 touch:-my-2 -mr-2 text-ink!" onClick={showNext}>
          Show me
        </Button>
      }
    >
      {countOf(count, "piece")} of hidden text, marked below. Your decision covers {count === 1 ? "it" : "them"}.
    </Notice>
  );
}

export function DiffHeading({ review, reading, diff }: Props & { diff: { added: number; removed: number } | null }) {
  const { view, show } = reading;
  return (
    <div className="flex flex-wrap items-center gap-2 text-muted text-sm">
      <Select
        aria-label="Compare with"
        value={view.from}
        onChange={({ target }) => show({ version: view.version, from: Number(target.value) })}
      >
        {review.versions.map(
          ({ number }) =>
            number !== view.version && (
              <option key={number} value={number}>
                From version {number}
              </option>
            ),
        )}
      </Select>
      to version {view.version}
      {diff && (
        <span className="ml-auto">
          <Counts {...diff} />
        </span>
      )}
    </div>
  );
}
