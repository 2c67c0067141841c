import { type ReactNode, Suspense } from "react";
import { Frame } from "./frame/frame";

export default function HarnessLayout({ children }: { children: ReactNode }) {
  return (
    <Suspense>
      <Frame>{children}</Frame>
    </Suspense>
  );
}
