import type { ComponentProps } from "react";

type SwitchProps = Omit<ComponentProps<"button">, "onChange"> & {
  checked: boolean;
  onChange: (checked: boolean) => void;
};

/** Name it with an `aria-label`, or put it inside a label. */
export function Switch({ checked, onChange, ...props }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      onClick={() => onChange(!checked)}
      className="group relative h-5 w-9 shrink-0 rounded-full bg-faint/70 p-0.5 transition-colors before:absolute before:-inset-x-1 before:-inset-y-3 disabled:cursor-not-allowed disabled:opacity-50 aria-checked:bg-accent-solid"
      {...props}
    >
      <span className="block size-4 rounded-full bg-on-accent shadow-control transition-transform group-aria-checked:translate-x-4" />
    </button>
  );
}
