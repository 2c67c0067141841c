import { loadMasking } from "@/connector/platform/mask";
import { cutToLimit } from "@/lib/agents/messages/message";
import { LIMITS } from "@/lib/platform/limits";

/** Masks before the final cut, which could otherwise leave half a credential unrecognised. */
export async function maskedText(text: string) {
  const { redactCredentials } = await loadMasking();
  const start = text.slice(0, 2 * LIMITS.message);
  const kept = cutToLimit(redactCredentials(start));
  return start.length < text.length ? { ...kept, isCut: true } : kept;
}
