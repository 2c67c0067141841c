// The files that a held agent may still write.

/** Instructions for agents are neither plans nor notes, wherever they lie. */
const INSTRUCTIONS = /(^|\/)(claude(\.local)?|agents(\.override)?|gemini)\.md$/i;

export const isNotePath = (path: string) => path.endsWith(".md") && !INSTRUCTIONS.test(path);

/** By path from the top of a worktree. */
export const isPlanPath = (path: string) =>
  /^((plan|handoff)\.md|((docs|\.claude)\/)?(plans|handoffs)\/[^/]+\.md|\.ai\/vcm\/(handoffs|gate-reviews)\/[^.]+\.(md|json))$/i.test(
    path,
  ) && !INSTRUCTIONS.test(path);
