import { useId } from "react";

type ChoicesProps<Value extends string> = {
  label: string;
  options: Record<Value, { label: string; description: string }>;
  value: Value | null;
  onChange: (value: Value) => void;
};

/** Radio buttons for a choice whose options each need a sentence. */
export function Choices<Value extends string>({ label, options, value, onChange }: ChoicesProps<Value>) {
  const name = useId();
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium text-sm">{label}</legend>
      <div className="divide-y overflow-hidden rounded-lg border border-line-strong">
        {(Object.keys(options) as Value[]).map((option) => (
          <label key={option} className="flex cursor-pointer gap-3 px-3 py-2 has-checked:bg-accent-soft">
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
              className="mt-[3px] size-4 shrink-0"
            />
            <span>
              <span className="block font-medium">{options[option].label}</span>
              <span className="block text-muted text-sm">{options[option].description}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
