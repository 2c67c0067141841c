import clsx from "clsx";
import { Circle, CircleCheck, Square, SquareCheck } from "lucide-react";
import { Input } from "@/components/platform/ui/field";
import { Notice } from "@/components/platform/ui/notice";
import { Revealed } from "@/components/platform/ui/revealed";
import { type GivenAnswer, partsOf } from "@/lib/reviews/answers";
import type { Question } from "@/lib/reviews/kinds/kind";

export type Reply = { chosen: string[]; other: string };

type QuestionFieldProps = {
  question: Question;
  reply: Reply;
  /** The answer that was given, once there is one. */
  answer?: GivenAnswer;
  isOpen: boolean;
  onChange: (reply: Reply, isChoice: boolean) => void;
};

export function QuestionField({ question: asked, reply, answer, isOpen, onChange }: QuestionFieldProps) {
  const { question, header, multiSelect, options } = asked;
  const [Unchosen, Chosen] = multiSelect ? [Square, SquareCheck] : [Circle, CircleCheck];
  const given = answer === undefined ? undefined : partsOf(answer, asked);
  function choose(label: string) {
    const others = reply.chosen.filter((chosen) => chosen !== label);
    // With typed text the choice is not sent at once, so a second tap can clear it.
    if (!multiSelect)
      onChange({ ...reply, chosen: reply.other.trim() && reply.chosen.includes(label) ? [] : [label] }, true);
    else onChange({ ...reply, chosen: others.length < reply.chosen.length ? others : [...others, label] }, true);
  }
  return (
    <fieldset disabled={!isOpen} className="flex min-w-0 flex-col gap-2">
      <legend className="wrap-anywhere mb-3">
        {header && (
          <span className="block font-medium text-faint text-sm">
            <Revealed text={header} />
          </span>
        )}
        <span className="whitespace-pre-wrap font-semibold text-lg tracking-tight">
          <Revealed text={question} />
        </span>
      </legend>
      {options.map(({ label, description }) => {
        const isChosen = (given ?? reply.chosen).includes(label);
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
              <span className="block font-medium">
                <Revealed text={label} />
              </span>
              {description && (
                <span className="block text-muted text-sm">
                  <Revealed text={description} />
                </span>
              )}
            </span>
          </button>
        );
      })}
      {given === undefined ? (
        <Input
          aria-label="Your own answer"
          placeholder={options.length > 0 ? "Or answer in your own words" : "Your answer"}
          value={reply.other}
          onChange={({ target }) => onChange({ chosen: multiSelect ? reply.chosen : [], other: target.value }, false)}
        />
      ) : (
        <Notice tone="success">
          Answer:{" "}
          {given.length === 1 ? (
            <Revealed text={given.join()} />
          ) : (
            <ul className="list-disc pl-5">
              {given.map((part) => (
                <li key={part}>
                  <Revealed text={part} />
                </li>
              ))}
            </ul>
          )}
        </Notice>
      )}
    </fieldset>
  );
}
