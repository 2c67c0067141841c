import type { ReactNode } from "react";
import { ACCOUNT_TABS } from "@/components/platform/navigation";
import { PageHeader } from "@/components/platform/ui/page-header";
import { SettingsBody } from "@/components/platform/ui/settings";
import { Tabs } from "@/components/platform/ui/tabs";

export default function AccountLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <PageHeader title="Account" />
      <Tabs label="Account settings" tabs={ACCOUNT_TABS.map(({ label, path }) => ({ label, href: path }))} />
      <SettingsBody>{children}</SettingsBody>
    </>
  );
}
