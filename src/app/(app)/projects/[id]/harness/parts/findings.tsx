import type { ReactNode } from "react";
import { Section } from "@/components/platform/ui/settings";
import { FindingRow } from "@/components/reviews/finding-row";
import type { Finding, Location } from "@/lib/platform/validation/finding";
import { useStudio, useStudioUrls } from "../studio";
import { FixThis } from "./fix-this";
import { useFirst } from "./rows";

export function FindingRows({ findings }: { findings: Finding[] }) {
  const { files } = useStudio();
  const { toFile } = useStudioUrls();
  const hrefOf = (location: Location) =>
    files.some(({ path }) => path === location.path) ? toFile(location) : undefined;
  return (
    <ul className="divide-y p-0! *:px-4 *:py-2.5">
      {findings.map((finding, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a finding has no id, and its row no state.
        <FindingRow key={index} finding={finding} hrefOf={hrefOf} action={<FixThis finding={finding} />} />
      ))}
    </ul>
  );
}

type Props = { title: string; findings: Finding[]; first?: number; empty?: string; action?: ReactNode };

export function FindingList({ title, findings, first = 40, empty, action }: Props) {
  const [shown, more] = useFirst(findings, first);
  if (findings.length === 0 && !empty) return null;
  return (
    <Section title={title} action={action}>
      {findings.length === 0 ? <p className="text-muted text-sm">{empty}</p> : <FindingRows findings={shown} />}
      {more}
    </Section>
  );
}
