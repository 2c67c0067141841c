import { z } from "zod";
import { isLoopback } from "@/lib/platform/loopback";

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** What the button calls the provider. */
  name: string;
}

const ISSUER_RULE = "Use the provider's https:// issuer address.";

export const issuerField = z
  .url({ protocol: /^https?$/, error: ISSUER_RULE, abort: true })
  .refine((url) => url.startsWith("https:") || isLoopback(url), ISSUER_RULE);
