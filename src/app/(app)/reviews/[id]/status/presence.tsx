import clsx from "clsx";
import { useEffect, useState } from "react";
import { listNames, usePeople } from "@/components/identity/project/people";
import { queryClient } from "@/components/platform/data/trpc";
import { Avatar } from "@/components/platform/ui/avatar";
import { usePresence } from "@/components/reviews/presence";

const TYPING_MS = 4000;
const MAX_FACES = 3;

/** True for a few seconds after each keystroke in any of the page's text areas, or until something is sent. */
function useIsTyping() {
  const [isTyping, setIsTyping] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const onInput = ({ target }: Event) => {
      if (!(target as Element).matches("textarea, [contenteditable]")) return;
      setIsTyping(true);
      clearTimeout(timer);
      timer = setTimeout(() => setIsTyping(false), TYPING_MS);
    };
    window.addEventListener("input", onInput);
    const unsubscribe = queryClient.getMutationCache().subscribe(({ type }) => type === "added" && setIsTyping(false));
    return () => {
      unsubscribe();
      window.removeEventListener("input", onInput);
      clearTimeout(timer);
    };
  }, []);
  return isTyping;
}

/** Who else is here. It takes the toolbar's spare room, so that nothing moves as people come and go. */
export function Presence({ reviewId }: { reviewId: string }) {
  const { me, nameOf } = usePeople();
  const others = usePresence(reviewId, useIsTyping()).filter(({ userId }) => userId !== me.id);
  const typists = others.filter(({ typing }) => typing);
  const names = (typists.length > 0 ? typists : others).map(({ userId }) => nameOf(userId));
  const summary = `${listNames(names)} ${names.length > 1 ? "are" : "is"} ${typists.length > 0 ? "typing…" : "here"}`;
  return (
    <div className="flex h-full min-w-0 flex-1 items-center justify-end gap-2 overflow-hidden px-1.5 text-faint text-xs">
      {others.length > 0 && <span className="truncate max-sm:sr-only">{summary}</span>}
      <span className="flex -space-x-1">
        {[...new Set([...typists, ...others])].slice(0, MAX_FACES).map(({ userId, typing }) => (
          <Avatar
            key={userId}
            name={nameOf(userId)}
            className={clsx("ring-2", typing ? "ring-accent motion-safe:animate-pulse" : "ring-surface")}
          />
        ))}
      </span>
    </div>
  );
}
