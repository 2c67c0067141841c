import { Revealed } from "@/components/platform/ui/revealed";
import { fileAddress } from "@/lib/reviews/code/address";

/** `PlanCode` handles its clicks, as it does for the links in the document. */
export const PathLink = ({ number, path }: { number: number; path: string }) => (
  <a data-path={path} href={fileAddress(number, path)} className="block py-0.5 touch:py-2 text-accent hover:underline">
    <Revealed text={path} />
  </a>
);

export const PATH_LIST = "wrap-anywhere font-mono text-xs leading-5";
