import { createPortal } from "react-dom";

/** Shows along the top of the window that a press was noticed, while what it opens is on its way. */
export function LoadingBar() {
  return createPortal(<div role="progressbar" aria-label="Loading" className="loading-bar" />, document.body);
}
