/**
 * The `ref` of something that holds to the bottom of the window. On iOS the keyboard covers the window instead of
 * shrinking it, so this lifts the element while a field in it has the focus. Only the keyboard moves it: a move on blur
 * would put another button under the finger.
 */
export function aboveKeyboard(element: HTMLElement | null) {
  const viewport = window.visualViewport;
  if (!element || !viewport) return;
  const place = () => {
    const covered = Math.round(innerHeight - viewport.height - viewport.offsetTop);
    const isLifted = covered > 0 && viewport.scale === 1 && element.contains(document.activeElement);
    element.style.bottom = isLifted ? `${covered}px` : "";
    element.style.maxHeight = isLifted ? `${viewport.height}px` : "";
  };
  const listening = new AbortController();
  for (const name of ["resize", "scroll"]) viewport.addEventListener(name, place, { signal: listening.signal });
  return () => listening.abort();
}
