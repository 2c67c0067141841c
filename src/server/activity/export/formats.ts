import { groupBy } from "@/lib/platform/group";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { type ReviewState, WITHDRAWALS } from "@/lib/reviews/review";
import type { Export, ExportedReview } from "./read";

const STATES: Record<ReviewState, string> = {
  pending: "Pending",
  approved: "Approved",
  change_requested: "Changes requested",
  rejected: "Rejected",
  withdrawn: "Withdrawn",
};

/** Escapes a name or a title for Markdown. */
const plain = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#|~&]/g, "\\$&");

/** A block quote closes any open fence, so a text cannot hide or imitate the decisions after it. */
const quoted = (text: string) =>
  text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => `> ${line}`)
    .join("\n");

const timeOf = (at: string) => `${at.slice(0, 10)} ${at.slice(11, 16)} UTC`;

function versionBlocks({
  number,
  at,
  authors,
  digest,
  markdown,
  questions,
  decisions,
}: ExportedReview["versions"][number]) {
  return [
    `### Version ${number}`,
    `By ${authors.map(({ name }) => plain(name)).join(", ") || "Countersign"}, ${timeOf(at)}. Digest \`${digest}\`.`,
    quoted([markdown, ...questions.map(({ question }) => question)].join("\n\n")),
    decisions.map(({ by, decision, at }) => `- **${STATES[decision]}** by ${plain(by.name)}, ${timeOf(at)}`).join("\n"),
  ];
}

function commentBlocks({
  by,
  byAgent,
  at,
  version,
  replyTo,
  resolved,
  quote,
  line,
  suggestion,
  body,
}: ExportedReview["comments"][number]) {
  const who = `**${plain(by.name)}${byAgent ? "’s agent" : ""}**`;
  return [
    `${who} ${replyTo ? "replied" : `on version ${version}`}, ${timeOf(at)}${resolved ? " (resolved)" : ""}`,
    quote && `On the passage “${plain(quote)}” (${line ? `line ${line} of the latest version` : "outdated"})`,
    suggestion !== null && (suggestion ? `Replace it with “${plain(suggestion)}”` : "Remove it."),
    body && quoted(body),
  ];
}

function markdownOf(review: ExportedReview) {
  const { kind, title, state, withdrawal, proposedBy, target, url, versions, answers, comments } = review;
  const facts = [
    `${KIND_TRAITS[kind].name}, proposed by ${plain(proposedBy.name)}`,
    `${STATES[state]}${withdrawal ? `. ${WITHDRAWALS[withdrawal.reason]}` : ""}`,
    ...(target ? [`For ${plain(target.repository)}${target.branch ? `, on ${plain(target.branch)}` : ""}`] : []),
    `<${url}>`,
  ];
  const threads = groupBy(comments, ({ id, replyTo }) => replyTo ?? id);
  const answered = Object.entries(answers ?? {}).map((pair) => quoted(pair.join("\n\n")));
  const blocks = [
    `## ${plain(title)}`,
    facts.map((fact) => `- ${fact}`).join("\n"),
    review.request.length > 0 && "### Request",
    ...review.request.flatMap(({ by, question, text }) => [
      question && `The agent asked:\n\n${quoted(question)}`,
      `${plain(by.name)} wrote:\n\n${quoted(text)}`,
    ]),
    ...versions.flatMap(versionBlocks),
    answered.length > 0 && "### Answers",
    ...answered,
    comments.length > 0 && "### Comments",
    ...[...threads.values()].flat().flatMap(commentBlocks),
  ];
  return `\n${blocks.filter(Boolean).join("\n\n")}\n`;
}

async function* asMarkdown({ project, exportedAt, reviews }: Export) {
  yield `# ${plain(project.name)}\n\nPlans, comments and decisions, as of ${timeOf(exportedAt)}.\n`;
  for await (const review of reviews) yield markdownOf(review);
}

/** One object, with a review on each line. */
async function* asJson({ project, exportedAt, reviews }: Export) {
  let separator = "\n";
  yield `{"project":${JSON.stringify(project)},"exportedAt":"${exportedAt}","reviews":[`;
  for await (const review of reviews) {
    yield separator + JSON.stringify(review);
    separator = ",\n";
  }
  yield "\n]}\n";
}

export const FORMATS = {
  md: { type: "text/markdown; charset=utf-8", write: asMarkdown },
  json: { type: "application/json", write: asJson },
};
