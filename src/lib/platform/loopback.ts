/** Whether an address leads only to the machine that opens it. */
export const isLoopback = (url: string) =>
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
