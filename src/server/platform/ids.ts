import { randomBytes } from "node:crypto";
import { customAlphabet } from "nanoid";
import { digestOf } from "@/lib/platform/digest";

/** Lower-case letters and digits, so that an id is one word in a URL and never looks like a command's flag. */
export const newId = customAlphabet("0123456789abcdefghjkmnpqrstvwxyz", 16);

export const newSecret = () => randomBytes(32).toString("base64url");

/** The same parts always give the same id. */
export const idFrom = (...parts: string[]) => digestOf(parts).slice(0, 20);
