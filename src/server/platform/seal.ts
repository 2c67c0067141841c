// For credentials that the server must use again, and so cannot keep as a digest.
import { hkdfSync } from "node:crypto";
import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";

/** Derives a 32-byte key from the server's secret, different for each purpose. */
export const keyFor = (secret: string, purpose: string) => Buffer.from(hkdfSync("sha256", secret, "", purpose, 32));

const sealingKey = (secret: string) => keyFor(secret, "seal").toString("hex");

export const seal = (secret: string, text: string) => symmetricEncrypt({ key: sealingKey(secret), data: text });

/** Null if it was sealed under another secret, or has been altered. */
export const unseal = (secret: string, sealed: string): Promise<string | null> =>
  symmetricDecrypt({ key: sealingKey(secret), data: sealed }).catch(() => null);
