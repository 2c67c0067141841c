// Components whose code is downloaded when they are first shown. With `lazy`, a failed download would end the whole page.
import { type ComponentType, type ReactNode, useEffect } from "react";
import { createStore } from "../data/store";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { LoadingBar } from "./loading-bar";
import { NotLoaded } from "./not-loaded";

type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;
type Download = { error: Error | null; refetch(): void };

const PROBLEM = "This could not be loaded";
// An upgrade of the server removes the files that an open page knows of.
const REMEDY = "Check your connection, or reload the page.";
export const LOAD_FAILURE = new Error(`${PROBLEM}. ${REMEDY}`);

/** `standIn` is shown until the code is there. */
export function withStandIn<Props extends object>(
  load: Load<Props>,
  standIn: (download: Download, props: Props) => ReactNode,
) {
  const state = createStore<{ Part?: ComponentType<Props>; error: Error | null }>({ error: null });
  function refetch() {
    if (state.get().Part) return;
    if (state.get().error) state.set({ error: null });
    load().then(
      (code) => state.set({ Part: code.default, error: null }),
      () => state.set({ error: LOAD_FAILURE }),
    );
  }
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each part, when its module loads.
  return function OnDemand(props: Props) {
    const { Part, error } = state.useValue();
    useEffect(() => {
      if (Part) return;
      refetch();
      addEventListener("online", refetch);
      return () => removeEventListener("online", refetch);
    }, [Part]);
    return Part ? <Part {...props} /> : standIn({ error, refetch }, props);
  };
}

/** A part of a page. If it cannot be loaded, a notice in its place says so. */
export const onDemand = <Props extends object>(load: Load<Props>, placeholder?: ReactNode) =>
  withStandIn(load, (download) => (download.error ? <NotLoaded query={download} /> : placeholder));

export function AwaitedDialog({ download, onClose }: { download: Download; onClose: () => void }) {
  if (!download.error) return <LoadingBar />;
  return (
    <Dialog title={PROBLEM} description={REMEDY} onClose={onClose}>
      <Button onClick={download.refetch}>Try again</Button>
    </Dialog>
  );
}

export const dialogOnDemand = <Props extends { onClose: () => void }>(load: Load<Props>) =>
  withStandIn(load, (download, { onClose }) => <AwaitedDialog download={download} onClose={onClose} />);
