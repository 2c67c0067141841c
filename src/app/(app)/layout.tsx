import type { ReactNode } from "react";
import { DataProvider } from "@/components/data/provider";
import { Shell } from "@/components/shell/shell";
import { ShellOutline } from "@/components/shell/shell-outline";

export default function SignedInLayout({ children }: { children: ReactNode }) {
  return (
    <DataProvider fallback={<ShellOutline />}>
      <Shell>{children}</Shell>
    </DataProvider>
  );
}
