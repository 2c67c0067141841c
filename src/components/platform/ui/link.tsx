import NextLink from "next/link";
import type { ComponentProps } from "react";

/** Next's link without prefetching, which would make a request for every row that scrolls into view. */
export function Link(props: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} {...props} />;
}
