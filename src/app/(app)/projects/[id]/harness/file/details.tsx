import { upperFirst } from "es-toolkit";
import type { ReactNode } from "react";
import { Link } from "@/components/platform/ui/link";
import { INSTALLERS } from "@/lib/harness/installers";
import { KIND_NOUNS } from "@/lib/harness/labels";
import type { HarnessFile } from "@/lib/harness/report";
import type { Location } from "@/lib/platform/validation/finding";
import { describeTokens, factsOf, ROLE_TYPES } from "../parts/file-facts";
import { useStudio, useStudioUrls } from "../studio";

function Places({ places }: { places: (Location & { label: string })[] }) {
  const { toFile } = useStudioUrls();
  return places.map((place) => (
    <Link
      key={toFile(place)}
      href={toFile(place)}
      className="block truncate py-0.5 touch:py-2 text-accent hover:underline"
    >
      {place.label}
    </Link>
  ));
}

export function Details({ file }: { file: HarnessFile }) {
  const { path, kind, size, aliases, managed, doc, agent, weight, usedBy, ownSections } = file;
  const folder = path.replace(/[^/]*$/, "");
  const resources = useStudio().files.filter(
    (other) => kind === "skill" && other.kind === "support" && other.path.startsWith(folder),
  );
  const listed = (places: (Location & { label: string })[]) => places.length > 0 && <Places places={places} />;
  const always = Math.max(weight.claude, weight.codex);
  const noun = KIND_NOUNS[kind];
  const facts: [string, ReactNode][] = [
    ["Kind", agent?.role ? ROLE_TYPES[agent.role].label : upperFirst(noun)],
    [`Managed by ${managed && INSTALLERS[managed.installer].label}`, managed?.reason],
    ["Freshness", doc?.reason],
    ...factsOf(file),
    [
      "Size",
      size > 0 &&
        `About ${describeTokens(size)}${always === size ? ", all in every session" : always ? `; ${describeTokens(always)} in every session` : ""}`,
    ],
    ["Also at", aliases.join(", ")],
    ["The project's own sections", listed(ownSections.map(({ text, line }) => ({ path, line, label: text })))],
    ["Used by", listed(usedBy.map((user) => ({ path: user.path, label: user.name })))],
    [
      "Resources",
      listed(resources.slice(0, 40).map((other) => ({ path: other.path, label: other.path.slice(folder.length) }))),
    ],
  ];
  return (
    <dl className="flex min-w-0 flex-col gap-3 text-sm">
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt className="text-faint text-xs">{label}</dt>
            <dd className="wrap-anywhere mt-0.5">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
