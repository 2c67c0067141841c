import type { ZodType } from "zod";
import type { ContentRef, Metadata } from "@/lib/platform/events/decider";
import type { FileLine } from "@/lib/platform/markdown/anchor";
import type { NamedPath } from "@/lib/platform/paths/named-paths";
import type { Finding } from "@/lib/platform/validation/finding";
import type { Rule } from "@/lib/platform/validation/pipeline";
import type { Acceptance } from "../acceptance";
import type { ReviewEvent } from "../events";
import type { GrantWords } from "../permissions/grants";
import type { Decision, Review } from "../review";
import type { PlacedCredential } from "../validation/rules/secrets";
import type { KindName } from "./traits";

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

/** A kind with a decider of its own adds its `command` and `event` types here, by declaration merging. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be merged.
export interface KindDeciderTypes {}
export type KindCommand = KindDeciderTypes[keyof KindDeciderTypes]["command"];
export type KindEvent = KindDeciderTypes[keyof KindDeciderTypes]["event"];

/** A kind's own rules for what comes after a decision. Its events go in the review's stream, so none can race a new version. */
export interface KindDecider<Command = KindCommand> {
  decide(review: Review, command: Command): KindEvent[];
  /** Is given every event of the review but the first, and returns the fields that it changes. */
  evolve(review: Review, event: ReviewEvent, metadata: Metadata): Partial<Review>;
  /** Refuses when it is too late to discard the review, or to erase its text. */
  requireWithdrawable?(review: Review): void;
  /** Stored content that this event refers to and that quotes a version, so it is erased with the version. */
  quotingRefOf?(event: ReviewEvent): ContentRef | null;
}

/** The code of a kind of review, beside its entry in `KIND_TRAITS`. Versions, comments, policy and delivery are common. */
export interface Kind<Content> {
  /** With this, an agent can open one by `review.propose`. Without, only the server's own code makes its content. */
  content?: ZodType<Content>;
  /** Whether a later proposal from the same session or task is this review's next version. */
  revisable: boolean;
  title(content: Content): string;
  /** What the reviewer reads. */
  markdown(content: Content): string;
  /** How long it takes to read. A kind that says so is prose about code: it gets a summary, and its paths open. */
  minutes?(content: Content): number;
  /** Its part of the validation pipeline. An error blocks approval, and high risk keeps the terminal from answering. */
  rules?: Rule<Proposed<Content>>[];
  /** The paths that it would touch, for the policy's path rules. */
  paths?(proposal: { content: Content; text: string; worktree?: string }): NamedPath[];
  /** The commands that an approval lets run. They are stored with each version. */
  acceptance?(content: Content): Acceptance;
  /** The same for a version that stored none, as it was read when that version was made. */
  unstoredAcceptance?(content: Content): Acceptance;
  /** One side of a file that it shows, for comments on that file's lines. */
  fileText?(content: Content, file: FileLine): string | undefined;
  /** The files that an approval covers although the page cannot show them. It must confirm that. */
  unseen?(content: Content): string[];
  /** The files by which it changes the harness. Those need the approvers of change sets too. */
  harnessPaths?(content: Content): string[];
  /** Those of a version's stored findings that reviewers may see. By default, all. */
  visibleFindings?(findings: Finding[]): Finding[];
  /** What an approval must answer. */
  questions?(content: Content): Question[];
  /** What an approval for the whole session would allow besides. With none, there is no such approval. */
  sessionGrants?(content: Content): GrantWords[];
  /** The first words that the agent reads. `who` names the people who decided. */
  instruction(decision: Decision, who: string): string;
  /** The last words that the agent reads with an approval. */
  afterApproval?: string;
  decider?: KindDecider;
}

export type Kinds = Record<KindName, Kind<unknown>>;
