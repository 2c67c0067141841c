import { createContext, use, useEffect } from "react";

export const SetPageTitle = createContext<(title: string | undefined) => void>(() => {});

/** Names the browser's tab. The shell adds the number of waiting reviews and the product's name. */
export function usePageTitle(title: string | undefined) {
  const setTitle = use(SetPageTitle);
  useEffect(() => {
    if (!title) return;
    setTitle(title);
    return () => setTitle(undefined);
  }, [title, setTitle]);
}
