import type { Risk } from "./risk";

/** In the order in which they run. */
export const LAYERS = ["routing", "schema", "semantic"] as const;
export type Layer = (typeof LAYERS)[number];

/** Most severe first. An error blocks approval. */
export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Empty when the finding is about the whole subject. */
export interface Location {
  path?: string;
  /** Counted from 1. */
  line?: number;
  /** A JSON Pointer, in structured data. */
  pointer?: string;
  /** The words that the finding is about. Never a secret. */
  quote?: string;
}

/** What a rule reports. */
export interface Problem {
  severity: Severity;
  message: string;
  location: Location;
  /** Other places that take part, such as the first of two duplicates. */
  related?: Location[];
  remedy?: string;
  /** The least risk that a subject with this problem has. */
  risk?: Risk;
}

export interface Finding extends Problem {
  rule: string;
  layer: Layer;
}

export function describeLocation({ path, line, pointer }: Location): string {
  const place = path && line ? `${path}:${line}` : (path ?? (line && `line ${line}`));
  return [place, pointer].filter(Boolean).join(" ");
}

/** One line of plain text, for a terminal or an agent. */
export function describeFinding({ severity, message, location, remedy, rule }: Finding): string {
  const where = describeLocation(location);
  return `${severity}${where && ` at ${where}`}: ${[message, remedy].filter(Boolean).join(" ")} (${rule})`;
}
