import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { setUrlFilter } from "./url-filters";

export type FilterSelectProps = {
  /** The query parameter's name. */
  field: string;
  label: string;
  /** The label when nothing is chosen. */
  any: string;
  options: Map<string, string>;
  value: string | undefined;
};

export const namesById = (things: { id: string; name: string }[]) => new Map(things.map(({ id, name }) => [id, name]));

/** A chip with an invisible select on top, sized for touch and with text large enough that iOS does not zoom. */
export function FilterSelect({ field, label, any, options, value }: FilterSelectProps) {
  return (
    <span
      className={clsx(
        "relative flex h-7 touch:h-8 max-w-48 shrink-0 items-center gap-1 self-center rounded-md border pr-1.5 pl-2.5 text-sm outline-accent has-focus-visible:outline-2",
        value ? "border-accent/40 bg-accent-soft text-accent" : "text-muted hover:bg-hover hover:text-ink",
      )}
    >
      <span
        aria-hidden="true"
        data-text={options.get(value ?? "") ?? any}
        className="truncate before:content-[attr(data-text)]"
      />
      <ChevronDown className="size-3.5" />
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={(event) => setUrlFilter(field, event.target.value)}
        className="absolute left-0 h-full touch:h-11 w-full bg-raised text-ink touch:text-lg opacity-0"
      >
        <option value="">{any}</option>
        {[...options].map(([choice, name]) => (
          <option key={choice} value={choice}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}

export function Filters({ children }: { children: ReactNode }) {
  return (
    <search aria-label="Filters" className="gutter relative flex gap-2 overflow-x-auto border-b py-2">
      {children}
    </search>
  );
}
