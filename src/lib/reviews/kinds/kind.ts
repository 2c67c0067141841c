import type { ZodType } from "zod";
import type { NamedPath } from "@/lib/platform/paths/named-paths";
import type { Rule } from "@/lib/platform/validation/pipeline";
import type { Decision } from "../review";
import type { PlacedCredential } from "../validation/rules/secrets";

export interface Question {
  question: string;
  header?: string;
  multiSelect: boolean;
  options: { label: string; description?: string }[];
}

/** Each question's text, and the answer to it. */
export type Answers = Record<string, string>;

/** What a kind's rules read. */
export interface Proposed<Content> {
  content: Content;
  /** Its Markdown with the credentials taken out, so that a finding can quote any of it. */
  text: string;
  credentials: PlacedCredential[];
  paths: NamedPath[];
}

/** All that differs between kinds of review. Versions, comments, policy and delivery are the same for each. */
export interface Kind<Content> {
  /** With this, an agent can open one by `review.propose`. Without, only the server's own code makes its content. */
  content?: ZodType<Content>;
  /** Whether a later proposal from the same session or task is this review's next version. */
  revisable: boolean;
  /** Its text may hold private material until a privacy check has passed, so not even its title is notified or indexed. */
  privateUntilChecked?: boolean;
  title(content: Content): string;
  /** What the reviewer reads. */
  markdown(content: Content): string;
  /** Its part of the validation pipeline. An error blocks approval, and high risk keeps the terminal from answering. */
  rules?: Rule<Proposed<Content>>[];
  /** The paths that it would touch, for the policy's path rules. */
  paths?(proposal: { content: Content; text: string; worktree?: string }): NamedPath[];
  /** What an approval must answer. */
  questions?(content: Content): Question[];
  /** The first words that the agent reads. `who` names the people who decided. */
  instruction(decision: Decision, who: string): string;
}
