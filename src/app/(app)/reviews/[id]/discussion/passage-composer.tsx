import { Button } from "@/components/platform/ui/button";
import { Textarea } from "@/components/platform/ui/field";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { AskButton } from "./ask-button";
import { passageCommentOf } from "./drafts";
import { MentionBox } from "./mention-box";
import { Quote } from "./quote";
import type { DiscussionState, PassageDraft } from "./use-discussion";
import { usePost } from "./use-post";

export function PassageComposer({ draft, discussion }: { draft: PassageDraft; discussion: DiscussionState }) {
  const { id, anchor, body, suggestion, version } = draft;
  const { reviewId, places, openedId, actions, changeDraft, removeDraft } = discussion;
  const { post, ask, isPending, error } = usePost(passageCommentOf(reviewId, draft), () => removeDraft(id));
  const isSuggestion = suggestion !== undefined;
  const obstacle = isSuggestion
    ? suggestion === anchor.quote && "Change the text first."
    : !body.trim() && "Write something first.";
  const send = () => obstacle || post();
  const focus = { autoFocus: id === openedId, "data-autofocus": true };

  return (
    <div className="flex flex-col gap-2 text-sm">
      <Quote
        anchor={anchor}
        madeOn={version}
        shown={discussion.version}
        place={places.get(id)}
        onShow={() => actions.showPassage(id, places.get(id))}
      />
      {isSuggestion && (
        <Textarea
          {...focus}
          aria-label="Replacement"
          placeholder="Left empty, this suggests removing the passage"
          value={suggestion}
          readOnly={isPending}
          onFocus={({ target }) => suggestion === anchor.quote && target.select()}
          onChange={({ target }) => changeDraft({ ...draft, suggestion: target.value })}
          onSubmit={send}
        />
      )}
      <MentionBox
        {...(isSuggestion ? {} : focus)}
        aria-label="Your remark"
        placeholder={isSuggestion ? "Why? (optional)" : "Your remark. Type @ to mention somebody."}
        value={body}
        readOnly={isPending}
        onChange={(text) => changeDraft({ ...draft, body: text })}
        onSubmit={send}
      />
      <ErrorNotice error={error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button size="sm" variant="ghost" onClick={() => removeDraft(id)}>
          Discard
        </Button>
        {!isSuggestion && <AskButton reviewId={reviewId} disabledReason={obstacle} onClick={ask} />}
        <Button size="sm" variant="primary" busy={isPending} disabledReason={obstacle} onClick={send}>
          {isSuggestion ? "Send suggestion" : "Start thread"}
        </Button>
      </div>
    </div>
  );
}
