import { Lock } from "lucide-react";
import { Notice } from "@/components/ui/notice";
import { INSTALLERS, type Installer } from "@/lib/harness/installers";

type ManagedNoticeProps = { installer: Installer; path: string; isWhole: boolean };

export function ManagedNotice({ installer, isWhole }: ManagedNoticeProps) {
  const { label } = INSTALLERS[installer];
  return (
    <Notice tone="accent" icon={Lock} title={`${label} manages this ${isWhole ? "file" : "part"}, so it is locked`}>
      Its next update would overwrite your edit. Put the project’s own rules{" "}
      {isWhole ? "in another file" : "outside it"}.
    </Notice>
  );
}
