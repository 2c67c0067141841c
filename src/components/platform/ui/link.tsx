"use client";

import { useRouter } from "next/navigation";
import { type ComponentProps, type MouseEvent, useTransition } from "react";
import { LoadingBar } from "./loading-bar";

/** A new tab, a new window or a download. */
function isForBrowser({ metaKey, ctrlKey, shiftKey, altKey, currentTarget }: MouseEvent<HTMLAnchorElement>) {
  return metaKey || ctrlKey || shiftKey || altKey || currentTarget.matches("[target], [download]");
}

/** A link to a page of the app. Next's own is mostly code for prefetching, which would make a request for every row. */
export function Link({ href, onClick, ...props }: ComponentProps<"a"> & { href: string }) {
  const router = useRouter();
  const [isOpening, startOpening] = useTransition();
  function open(event: MouseEvent<HTMLAnchorElement>) {
    onClick?.(event);
    if (event.defaultPrevented || isForBrowser(event)) return;
    event.preventDefault();
    startOpening(() => router.push(href));
  }
  return (
    <>
      <a href={href} {...props} onClick={open} />
      {isOpening && <LoadingBar />}
    </>
  );
}
