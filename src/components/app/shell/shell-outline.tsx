import { Logo } from "@/components/platform/ui/logo";
import { SlowStart } from "@/components/platform/ui/slow-start";
import { COVERABLE } from "@/lib/app/first-screen";

export const SIDEBAR =
  "fixed inset-y-0 left-[env(safe-area-inset-left)] hidden w-56 flex-col border-r bg-canvas md:flex print:hidden";

/** What the exported HTML shows until the scripts have run. */
export function ShellOutline() {
  return (
    <>
      <div className={SIDEBAR}>
        <div className="flex h-12 items-center px-3.5">
          <Logo />
        </div>
      </div>
      <div className="h-12 touch:h-14 border-b" {...COVERABLE} />
      <div className="loading-bar" />
      <SlowStart />
      <noscript className="block p-6 md:ml-56">Countersign needs JavaScript. Turn it on and reload.</noscript>
    </>
  );
}
