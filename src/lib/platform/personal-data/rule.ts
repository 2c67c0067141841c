import { type Acceptance, matcherOf } from "../credentials/credential";
import type { FindingKind } from "./finding";

export const ruleFor = (kind: FindingKind, label: string) => (pattern: RegExp, accepts?: Acceptance) =>
  matcherOf({ kind, label }, pattern, accepts);
