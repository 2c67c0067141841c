import clsx from "clsx";
import { Circle, CircleCheck, Square, SquareCheck } from "lucide-react";
import { useJsonDraft } from "@/components/data/use-draft";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import type { Question } from "@/lib/review/kinds/kind";
import { useDecide } from "../decision/use-decide";
import type { BodyProps } from ".";

type Reply = { chosen: string[]; other: string };

const NO_REPLY: Reply = { chosen: [], other: "" };
const answerOf = ({ chosen, other }: Reply) => [...chosen, other.trim()].filter(Boolean).join(", ");

type QuestionFieldProps = {
  question: Question;
  reply: Reply;
  /** The answer that was given, once there is one. */
  answer?: string;
  isOpen: boolean;
  onChange: (reply: Reply, isChoice: boolean) => void;
};

function QuestionField({ question: asked, reply, answer, isOpen, onChange }: QuestionFieldProps) {
  const { question, header, multiSelect, options } = asked;
  const [Unchosen, Chosen] = multiSelect ? [Square, SquareCheck] : [Circle, CircleCheck];
  function choose(label: string) {
    const others = reply.chosen.filter((chosen) => chosen !== label);
    if (!multiSelect) onChange({ chosen: [label], other: "" }, true);
    else onChange({ ...reply, chosen: others.length < reply.chosen.length ? others : [...others, label] }, true);
  }
  return (
    <fieldset disabled={!isOpen} className="flex min-w-0 flex-col gap-2">
      <legend className="wrap-anywhere mb-3">
        {header && <span className="block font-medium text-faint text-sm">{header}</span>}
        <span className="whitespace-pre-wrap font-semibold text-lg tracking-tight">{question}</span>
      </legend>
      {options.map(({ label, description }) => {
        const isChosen = answer === undefined ? reply.chosen.includes(label) : `, ${answer}, `.includes(`, ${label}, `);
        return (
          <button
            key={label}
            type="button"
            aria-pressed={isChosen}
            onClick={() => choose(label)}
            className={clsx(
              "flex min-h-11 gap-3 rounded-lg border px-3 py-2.5 text-left disabled:cursor-default",
              isChosen ? "border-accent bg-accent-soft" : "border-line-strong bg-raised enabled:hover:bg-hover",
            )}
          >
            {isChosen ? <Chosen className="mt-[3px] text-accent" /> : <Unchosen className="mt-[3px] text-faint" />}
            <span className="wrap-anywhere min-w-0">
              <span className="block font-medium">{label}</span>
              {description && <span className="block text-muted text-sm">{description}</span>}
            </span>
          </button>
        );
      })}
      {answer === undefined ? (
        <Input
          aria-label="Your own answer"
          placeholder={options.length > 0 ? "Or answer in your own words" : "Your answer"}
          value={reply.other}
          onChange={({ target }) => onChange({ chosen: multiSelect ? reply.chosen : [], other: target.value }, false)}
        />
      ) : (
        <Notice tone="success">Answer: {answer}</Notice>
      )}
    </fieldset>
  );
}

/** A lone question with one answer is answered by the tap that chooses it. */
export function Questions({ review, content, hold }: BodyProps) {
  const questions = content.questions ?? [];
  const { mutation, obstacleTo, decide } = useDecide(review, hold);
  const [draft, setDraft] = useJsonDraft<Reply[]>(`${review.id}:answers`);
  const replies = questions.map((_, index) => draft?.[index] ?? NO_REPLY);
  const isPending = review.state === "pending";
  const obstacle = obstacleTo("approved");
  const isOneTap = questions.length === 1 && !questions[0]?.multiSelect;
  const isComplete = replies.every(answerOf);
  const send = (given: Reply[]) =>
    decide(
      "approved",
      Object.fromEntries(questions.map(({ question }, at) => [question, answerOf(given[at] ?? NO_REPLY)])),
    );

  return (
    <Form className="flex flex-col gap-8" onSubmit={() => isComplete && send(replies)}>
      {questions.map((question, index) => (
        <QuestionField
          key={question.question}
          question={question}
          reply={replies[index] ?? NO_REPLY}
          answer={review.answers?.[question.question]}
          isOpen={isPending && !obstacle && !mutation.isPending}
          onChange={(reply, isChoice) => {
            setDraft(replies.with(index, reply));
            if (isChoice && isOneTap) send([reply]);
          }}
        />
      ))}
      <ErrorNotice error={mutation.error} className="-mt-4" />
      {isPending && (
        <div className="-mt-4 flex items-center justify-between gap-3 text-faint text-sm">
          <p>{obstacle ?? (isOneTap && !!questions[0]?.options.length && "Choosing an option sends it at once.")}</p>
          <Button
            type="submit"
            variant="primary"
            busy={mutation.isPending}
            disabledReason={obstacle ?? (!isComplete && "Give every question an answer first.")}
          >
            Answer
          </Button>
        </div>
      )}
    </Form>
  );
}
