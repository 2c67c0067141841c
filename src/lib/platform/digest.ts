import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { stringify } from "safe-stable-stringify";

export const digestOfText = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

/** SHA-256 of the value's JSON with sorted keys, so that a trip through the database does not change it. */
export const digestOf = (value: object) => digestOfText(stringify(value));
