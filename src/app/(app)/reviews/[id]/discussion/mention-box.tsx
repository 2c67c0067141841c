import clsx from "clsx";
import { type ComponentProps, type KeyboardEvent, type RefObject, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { usePeople } from "@/components/identity/project/people";
import { Avatar } from "@/components/platform/ui/avatar";
import { Textarea } from "@/components/platform/ui/field";
import { isComposing } from "@/components/platform/ui/keys";
import { begunMention, completes } from "@/lib/reviews/comments/mentions";

const MAX_OFFERED = 5;

type MentionBoxProps = Omit<ComponentProps<"textarea">, "value" | "onChange" | "onSubmit" | "ref"> & {
  ref?: RefObject<HTMLTextAreaElement | null>;
  value: string;
  onChange: (value: string) => void;
  /** On Ctrl or Cmd with Enter. */
  onSubmit: () => void;
  /** Starts one line high, and lists names above the box. */
  isInBar?: boolean;
};

/** A text box that completes @mentions. */
export function MentionBox({ ref, value, onChange, onSubmit, isInBar, ...props }: MentionBoxProps) {
  const { members } = usePeople();
  const listId = useId();
  const ownRef = useRef<HTMLTextAreaElement>(null);
  const box = ref ?? ownRef;
  const [caret, setCaret] = useState(0);
  const [position, setPosition] = useState(0);

  const begun = begunMention(value, caret);
  const offered = members.filter(({ name }) => begun !== undefined && completes(begun, name)).slice(0, MAX_OFFERED);
  const current = offered.at(position % offered.length);

  // Close on click, not on blur: blur fires on mouse down, and closing then would move the button being clicked.
  const isOffering = current !== undefined;
  useEffect(() => {
    if (!isOffering) return;
    const close = () => setCaret(0);
    addEventListener("click", close);
    return () => removeEventListener("click", close);
  }, [isOffering]);

  function complete(name: string) {
    const before = `${value.slice(0, caret - (begun?.length ?? 0))}${name} `;
    flushSync(() => {
      onChange(before + value.slice(caret));
      setCaret(0);
    });
    box.current?.setSelectionRange(before.length, before.length);
  }

  function actionOf({ key, ctrlKey, metaKey, currentTarget }: KeyboardEvent<HTMLElement>) {
    if (ctrlKey || metaKey) return undefined;
    if (!current) return key === "Escape" && !currentTarget.closest("dialog") ? () => currentTarget.blur() : undefined;
    const accept = () => complete(current.name);
    return {
      Enter: accept,
      Tab: accept,
      ArrowDown: () => setPosition(position + 1),
      ArrowUp: () => setPosition(position - 1),
      Escape: () => setCaret(0),
    }[key];
  }

  return (
    <div className={clsx("flex min-w-0 flex-1 gap-1", isInBar ? "flex-col-reverse" : "flex-col")}>
      <Textarea
        {...props}
        ref={box}
        rows={isInBar ? 1 : 3}
        value={value}
        aria-autocomplete="list"
        aria-controls={current && listId}
        aria-activedescendant={current && listId + current.id}
        className={clsx(
          "resize-none",
          isInBar && "max-h-[30dvh]! min-h-8! touch:min-h-11! py-1! touch:py-[9px]! pr-16!",
        )}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
          setPosition(0);
        }}
        onSubmit={onSubmit}
        onSelect={({ currentTarget }) => currentTarget.selectionStart !== caret && setCaret(0)}
        onKeyDown={(event) => {
          const action = isComposing(event.nativeEvent) ? undefined : actionOf(event);
          if (action) event.preventDefault();
          action?.();
        }}
      />
      {current && (
        <div
          id={listId}
          role="listbox"
          aria-label="People"
          className="rounded-lg border border-line-strong bg-raised p-1"
        >
          {offered.map(({ id, name }) => (
            <button
              key={id}
              id={listId + id}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={id === current.id}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => complete(name)}
              className="flex h-8 touch:h-11 w-full items-center gap-2 rounded-md px-2 text-sm hover:bg-hover aria-selected:bg-accent-soft"
            >
              <Avatar name={name} size="sm" />
              <span className="truncate">{name}</span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
