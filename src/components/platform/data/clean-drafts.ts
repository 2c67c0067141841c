import { rewriteDrafts } from "./draft-store";
import { api, codeOf, type Outputs } from "./trpc";

const RETRY_MS = 5_000;

/** The projects and erasures that this tab's drafts have been checked against. A new tab goes by the last check of any. */
let checked: string | null = null;

function storedCheck(key: string, erasures?: string) {
  try {
    if (erasures !== undefined) localStorage.setItem(key, erasures);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Has the server clean the drafts, if anything was erased or a project lost since the last time. Gives a way to stop. */
export function cleanDraftsAfterErasures({ user, projects }: Outputs["account"]["me"]) {
  const key = `erasures:${user.id}`;
  const erasures = projects
    .map(({ id, lastErasure }) => `${id}@${lastErasure ?? 0}`)
    .toSorted()
    .join();
  checked ??= storedCheck(key);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;
  async function clean() {
    try {
      await rewriteDrafts(
        user.id,
        async (name, text) => (await api.erasure.cleanDraft.mutate({ name, text }))?.text ?? null,
      );
      if (isStopped) return;
      checked = erasures;
      storedCheck(key, erasures);
    } catch (error) {
      if (!isStopped && !codeOf(error)) timer = setTimeout(clean, RETRY_MS);
    }
  }
  if (erasures !== checked) void clean();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
