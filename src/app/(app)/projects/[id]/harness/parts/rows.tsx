import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { Link } from "@/components/platform/ui/link";
import { Section } from "@/components/platform/ui/settings";
import type { HarnessFile } from "@/lib/harness/report";
import { useStudioUrls } from "../studio";
import { FileBadges, FindingCounts } from "./badges";

/** A label and its value. One with no value is left out. */
export type Fact = [label: string, value: string | null | undefined | false];

type LinkRowProps = {
  href: string;
  title: ReactNode;
  /** A path or an id, beside the title. */
  code?: string;
  description?: ReactNode;
  facts?: Fact[];
  /** Badges, at the right. */
  children?: ReactNode;
};

export function Facts({ facts, className }: { facts: Fact[]; className?: string }) {
  const known = facts.filter(([, value]) => value);
  if (known.length === 0) return null;
  return (
    <dl className={clsx("flex min-w-0 flex-wrap gap-x-4 gap-y-0.5 text-xs", className)}>
      {known.map(([label, value]) => (
        <div key={label} className="flex min-w-0 max-w-full gap-1.5">
          <dt className="shrink-0 text-faint">{label}</dt>
          <dd className="truncate text-muted md:max-w-lg">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function LinkRow({ href, title, code, description, facts = [], children }: LinkRowProps) {
  return (
    <Link
      href={href}
      data-row
      className="block py-2.5! -outline-offset-2 first:rounded-t-xl last:rounded-b-xl hover:bg-subtle"
    >
      <div className="flex items-baseline gap-x-2.5">
        <span className="wrap-anywhere min-w-0 font-medium text-sm max-md:text-base">{title}</span>
        {code && <span className="min-w-0 flex-1 truncate font-mono text-faint text-xs max-md:hidden">{code}</span>}
        <div className="ml-auto flex max-w-1/2 shrink-0 flex-wrap items-center justify-end gap-x-2 gap-y-1 self-start empty:hidden">
          {children}
        </div>
      </div>
      {description && (
        <div className="wrap-anywhere mt-0.5 line-clamp-2 text-muted text-sm md:line-clamp-1">{description}</div>
      )}
      <Facts facts={facts} className="mt-1" />
    </Link>
  );
}

type FileRowProps = { file: HarnessFile; title?: string; description?: string | null; facts?: Fact[] };

export function FileRow({ file, title = file.name, description = file.description, facts = [] }: FileRowProps) {
  const { path, aliases, findings, obstacle } = file;
  return (
    <LinkRow
      href={useStudioUrls().toFile({ path })}
      title={title}
      code={title === path ? undefined : path}
      description={obstacle?.message ?? description}
      facts={[...facts, ["Also at", aliases.join(", ")]]}
    >
      <FindingCounts findings={findings} />
      <FileBadges file={file} />
    </LinkRow>
  );
}

const STEP = 200;

/** The first rows of a long list, and a button for more. */
export function useFirst<Item>(items: Item[], first: number): [Item[], ReactNode] {
  const [shown, setShown] = useState(first);
  const left = items.length - shown;
  const more = left > 0 && (
    <button
      key="more"
      type="button"
      className="block w-full last:rounded-b-xl px-4 py-3 text-left font-medium text-accent text-sm -outline-offset-2 hover:bg-subtle"
      onClick={() => setShown(shown + STEP)}
    >
      Show {left > STEP ? `${STEP} more of ${left.toLocaleString("en")}` : `${left} more`}
    </button>
  );
  return [items.slice(0, shown), more];
}

type ListProps<Item> = {
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  items: Item[];
  /** The text for an empty list. Without it, an empty section is hidden. */
  empty?: ReactNode;
  first?: number;
  /** A last row, for facts that apply to every item. */
  footer?: ReactNode;
  children: (item: Item, index: number) => ReactNode;
};

export function List<Item>({
  title,
  description,
  action,
  items,
  empty,
  first = 40,
  footer,
  children,
}: ListProps<Item>) {
  const [shown, more] = useFirst(items, first);
  if (items.length === 0 && !empty) return null;
  const count = items.length > 1 && (
    <span className="text-faint text-sm tabular-nums">{items.length.toLocaleString("en")}</span>
  );
  return (
    <Section title={title} description={description} count={count} action={action}>
      {items.length === 0 && <p className="text-muted text-sm">{empty}</p>}
      {shown.map(children)}
      {more}
      {footer}
    </Section>
  );
}
