"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from "react";
import { isComposing } from "./keys";

const FieldContext = createContext<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>({});

type FieldProps = { label: string; hint?: ReactNode; error?: string; className?: string; children: ReactNode };

/** Labels and describes the one Input, Textarea or Select inside it. */
export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const note = error ?? hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium text-sm">
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined }}>
        {children}
      </FieldContext>
      {note && (
        <p
          id={noteId}
          role={error ? "alert" : undefined}
          className={clsx("text-sm", error ? "text-danger" : "text-faint")}
        >
          {note}
        </p>
      )}
    </div>
  );
}

// Text is 16 px on touch screens because iOS zooms in on anything smaller.
const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink shadow-control -outline-offset-1 disabled:cursor-not-allowed disabled:bg-subtle disabled:text-muted aria-invalid:border-danger touch:text-lg";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input dir="auto" {...use(FieldContext)} className={clsx(CONTROL, "h-8 touch:h-11", className)} {...props} />;
}

type TextareaProps = Omit<ComponentProps<"textarea">, "onSubmit"> & {
  /** On Ctrl or Cmd with Enter. Without it, those keys press the submit button of the form, if it has one. */
  onSubmit?: () => void;
};

/** What `field-sizing` does, which iOS has only from 26.2. */
function fitToText(box: HTMLTextAreaElement | null) {
  if (!box?.offsetHeight || CSS.supports("field-sizing", "content")) return;
  const { style, scrollTop } = box;
  // The margin holds the box's room while it is measured, or the page would scroll.
  Object.assign(style, { marginBottom: `${box.offsetHeight}px`, height: "0" });
  Object.assign(style, { height: `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`, marginBottom: "" });
  box.scrollTop = scrollTop;
}

/** Grows with its text. */
export function Textarea({ ref, className, onKeyDown, onSubmit, ...props }: TextareaProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => box.current as HTMLTextAreaElement, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the height follows the value, which is read from the DOM.
  useLayoutEffect(() => fitToText(box.current), [props.value]);
  return (
    <textarea
      dir="auto"
      {...use(FieldContext)}
      ref={box}
      onInput={props.value === undefined ? () => fitToText(box.current) : undefined}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        const { key, ctrlKey, metaKey, nativeEvent, currentTarget } = event;
        if (key !== "Enter" || !(ctrlKey || metaKey) || isComposing(nativeEvent)) return;
        event.preventDefault();
        if (onSubmit) onSubmit();
        else currentTarget.form?.querySelector<HTMLElement>("[type=submit]")?.click();
      }}
      className={clsx(CONTROL, "field-sizing-content block max-h-[50dvh] min-h-16 py-1.5", className)}
      {...props}
    />
  );
}

export function Select({ className, ...props }: ComponentProps<"select">) {
  return (
    <span className={clsx("relative inline-flex min-w-0 items-center", className)}>
      <select
        {...use(FieldContext)}
        className={clsx(CONTROL, "h-8 touch:h-11 appearance-none truncate pr-8 text-sm")}
        {...props}
      />
      <ChevronDown className="pointer-events-none absolute right-2 text-faint" />
    </span>
  );
}
