/** Repeats work until the signal aborts. It starts at a random moment, so that checkouts do not all poll at once. */
export function poll(work: () => unknown, everyMs: number, signal: AbortSignal) {
  let timer = setTimeout(run, everyMs * Math.random()).unref();
  function run() {
    timer = setTimeout(run, everyMs).unref();
    work();
  }
  signal.addEventListener("abort", () => clearTimeout(timer));
}
