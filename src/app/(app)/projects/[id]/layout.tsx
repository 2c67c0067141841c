import type { ReactNode } from "react";
import { CurrentProjectProvider } from "@/components/identity/project/current-project";

export const generateStaticParams = () => [{ id: "_" }];

export default function ProjectLayout({ children }: { children: ReactNode }) {
  return <CurrentProjectProvider>{children}</CurrentProjectProvider>;
}
