"use client";

import clsx from "clsx";
import { type ComponentProps, type KeyboardEvent, useRef, useState } from "react";
import { Button } from "./button";
import { Select } from "./field";

type ActionSelectProps = Pick<ComponentProps<"select">, "aria-label" | "className" | "children"> & {
  value: string;
  onChange: (value: string) => void;
};

const opensOrLeaves = ({ key, altKey }: KeyboardEvent) => altKey || ["Enter", " ", "Tab", "F4"].includes(key);

/**
 * A select that saves on change. Keys such as the arrows change a closed select on every press, so a keyboard choice is
 * saved only by Enter or the Save button.
 */
export function ActionSelect({ value, onChange, className, ...props }: ActionSelectProps) {
  const ref = useRef<HTMLSelectElement>(null);
  const isStepping = useRef(false);
  const [stepped, setStepped] = useState<string>();
  const unsaved = stepped === value ? undefined : stepped;
  const stopStepping = () => {
    isStepping.current = false;
  };
  function save(choice: string) {
    setStepped(undefined);
    if (choice !== value) onChange(choice);
    ref.current?.focus();
  }
  function onKeyDown(event: KeyboardEvent) {
    isStepping.current = !opensOrLeaves(event);
    if (unsaved === undefined || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    save(event.key === "Enter" ? unsaved : value);
  }
  return (
    <span className="flex min-w-0 items-center gap-2">
      <Select
        {...props}
        ref={ref}
        className={clsx("grow", className)}
        value={unsaved ?? value}
        onKeyDown={onKeyDown}
        onKeyUp={stopStepping}
        onPointerDown={stopStepping}
        onChange={({ target }) => (isStepping.current ? setStepped(target.value) : save(target.value))}
      />
      {unsaved !== undefined && (
        <Button size="sm" variant="primary" className="-my-1" title="Save (Enter)" onClick={() => save(unsaved)}>
          Save
        </Button>
      )}
    </span>
  );
}
