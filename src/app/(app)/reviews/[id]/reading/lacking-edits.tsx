import { listNames, usePeople } from "@/components/identity/project/people";
import { Button } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import type { ReviewDetail } from "@/components/reviews/queries";
import type { Reading } from "./use-reading";

/** Says that the agent's resubmission left out what reviewers had changed. */
export default function LackingEdits({ review: { versions }, reading }: { review: ReviewDetail; reading: Reading }) {
  const { me, nameOf } = usePeople();
  const { version, from } = reading.view;
  const numbers = versions[version - 1]?.lacksEdits ?? [];
  const editorIds = [...new Set(numbers.map((number) => versions[number - 1]?.editorId ?? ""))];
  const editors = listNames(editorIds.map((id) => (id === me.id ? "you" : nameOf(id))));
  const last = Math.max(...numbers);
  return (
    <Notice
      tone="warning"
      className="min-h-25 md:min-h-15"
      title={numbers.length > 1 ? "Reviewers’ edits are missing" : "A reviewer’s edit is missing"}
      action={from !== last && <Button onClick={() => reading.show({ version, from: last })}>Compare</Button>}
    >
      The agent dropped or reworded some of what {editors} changed in version {listNames(numbers.map(String))}.
    </Notice>
  );
}
