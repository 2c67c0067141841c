import { bareDigest, sealed } from "@/lib/state-files/devflow/digests";
import type { Plan } from "./task";

/** A plain plan as a contract. It points to the exact text and target that are reviewed, and claims nothing else. */
export const contractOf = ({ id, version, digest }: Plan) =>
  sealed({ schemaVersion: 1, artifactId: `review:${id}`, revision: version, planDigest: digest }, "digest", bareDigest);
