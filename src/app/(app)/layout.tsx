import type { ReactNode } from "react";
import { DataProvider } from "@/components/app/data/provider";
import { Shell } from "@/components/app/shell/shell";
import { ShellOutline } from "@/components/app/shell/shell-outline";

export default function SignedInLayout({ children }: { children: ReactNode }) {
  return (
    <DataProvider fallback={<ShellOutline />}>
      <Shell>{children}</Shell>
    </DataProvider>
  );
}
