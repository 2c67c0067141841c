import { Lock } from "lucide-react";
import { ButtonLink } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { INSTALLERS, type Installer } from "@/lib/harness/installers";
import { useStudioUrls } from "../studio";

type ManagedNoticeProps = { installer: Installer; path: string; isWhole: boolean };

export function ManagedNotice({ installer, path, isWhole }: ManagedNoticeProps) {
  const { label } = INSTALLERS[installer];
  const { to } = useStudioUrls();
  return (
    <Notice
      tone="accent"
      icon={Lock}
      className="sticky-above-tabs"
      title={`${label} manages this ${isWhole ? "file" : "part"}, so it is locked`}
      action={<ButtonLink href={to("/feedback", { new: 1, path })}>Draft an issue</ButtonLink>}
    >
      Put the project’s own rules {isWhole ? "in another file" : "outside it"}. If the managed text is wrong, report it
      to its maintainers.
    </Notice>
  );
}
