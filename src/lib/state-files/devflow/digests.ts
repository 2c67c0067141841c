import { configure } from "safe-stable-stringify";
import { digestOfText } from "@/lib/platform/digest";
import type { Body } from "./schema";

// Dev Flow sorts keys in its process's locale. Pinning one keeps digests the same on every machine.
let collator: Intl.Collator | undefined;
function collate(a: string, b: string) {
  collator ??= new Intl.Collator("en-US");
  return collator.compare(a, b);
}

const isArrayIndex = (key: string) => /^(0|[1-9]\d{0,9})$/.test(key) && Number(key) < 2 ** 32 - 1;

/** The order that a JavaScript object gives to collated keys: array indexes first, by value. */
function indexesFirst(a: string, b: string) {
  const [aIsIndex, bIsIndex] = [isArrayIndex(a), isArrayIndex(b)];
  return aIsIndex && bIsIndex ? Number(a) - Number(b) : Number(bIsIndex) - Number(aIsIndex) || collate(a, b);
}

const writeBare = configure({ deterministic: indexesFirst });
const writePrefixed = configure({ deterministic: collate });

/** For states, contracts, task gate decisions and evaluator receipts. */
export const bareDigest = (value: object) => digestOfText(writeBare(value) ?? "");

/** For the design, and for everything under assurance. */
export const prefixedDigest = (value: object) => `sha256:${digestOfText(writePrefixed(value) ?? "")}`;

type Digest = (value: object) => string;

/** The value with a digest of the rest of it in `field`. */
export const sealed = <Value extends object, Field extends string>(value: Value, field: Field, digest: Digest) =>
  ({ ...value, [field]: digest({ ...value, [field]: undefined }) }) as Value & Record<Field, string>;

export const isSealed = (value: Record<string, unknown>, field: string, digest: Digest) =>
  value[field] === sealed(value, field, digest)[field];

const FINGERPRINTED = [
  "schemaVersion",
  "taskId",
  "status",
  "revision",
  "risk",
  "resumeTo",
  "resumeReason",
  "contractDigest",
  "planApproval",
  "assurance",
  "configSnapshot",
  "policySnapshot",
  "routingSnapshot",
  "routingDecisions",
  "intake",
  "shape",
  "design",
  "issues",
] as const;

export const fingerprintOf = (body: Body) =>
  bareDigest(Object.fromEntries(FINGERPRINTED.map((field) => [field, body[field]])));
