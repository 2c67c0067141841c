import { describeRule, type Policy } from "@/lib/identity/projects/policy";
import type { Origin } from "@/lib/issues/issue";
import type { DomainEvent } from "@/lib/platform/events/decider";
import { countOf } from "@/lib/platform/text/count";
import { andList, withArticle } from "@/lib/platform/text/english";
import { KIND_TRAITS, type KindName } from "@/lib/reviews/kinds/traits";
import type { Decision, ReviewState } from "@/lib/reviews/review";
import { outcomeOf } from "../outcome";

type Fields = Record<string, unknown>;
/** The words before the event's subject, and any after it. */
type Words = string | [string, string];
type NameOf = (userId: unknown) => string;
type Sentence = Words | ((event: Fields, nameOf: NameOf, kind?: KindName) => Words);

const spaced = (name: unknown) => String(name).replace(/[._]/g, " ");

const DECIDED = { approved: "approved", change_requested: "requested changes to", rejected: "rejected" };

const decided = (decision: Decision, kind?: KindName) => outcomeOf(kind, decision) ?? DECIDED[decision];

const DRAFTED: Record<Origin, string> = {
  agent: "",
  engineer: "through the Harness Engineer",
  form: "in the browser",
  managed_block: "about managed text",
  vcm_feedback: "from a VCM agent's report",
};

const assignment: Sentence = ({ assigneeId }, nameOf) =>
  assigneeId ? ["assigned", `to ${nameOf(assigneeId)}`] : "unassigned";

const RESULTS_REVIEWED = { departures: "results reviewed for departures", always: "every result reviewed" };

/** An earlier release's policy lacks the newer settings. */
function describePolicy({ approvals, authorMayApprove, rules, resultReview, approvers = {} }: Policy, nameOf: NameOf) {
  const named = Object.entries(approvers).flatMap(([kind, ids = []]) =>
    ids.length > 0 ? `${spaced(kind)}s decided by ${andList.format(ids.map((id) => nameOf(id)))}` : [],
  );
  const authors = authorMayApprove ? "authors may approve" : "authors may not approve";
  const stricter = rules.length > 0 ? `stricter for ${rules.map(describeRule).join("; ")}` : "";
  return [countOf(approvals, "approval"), authors, RESULTS_REVIEWED[resultReview], ...named, stricter]
    .filter(Boolean)
    .join(", ");
}

/** One line for each type of event. A type with none is shown by its name. */
const SENTENCES: Record<string, Sentence> = {
  // A private kind's name stands in for its title.
  "review.opened": ({ kind }) =>
    KIND_TRAITS[kind as KindName].privateUntilChecked ? "asked for a review of" : "submitted",
  "review.revised": ({ number }) => `submitted version ${number} of`,
  "review.edited": ({ number }) => ["edited", `into version ${number}`],
  "review.rejoined": "resumed waiting for",
  "review.gate_opened": ["triggered a risk rule with", "(a person must decide it in a browser)"],
  "review.voted": (_event, _nameOf, kind) => [decided("approved", kind), "while other approvals were still missing"],
  "review.vote_removed": ({ voterId }, nameOf) => [
    `took back the approval that ${nameOf(voterId)} gave`,
    "as they are no longer a reviewer",
  ],
  "review.decided": ({ decision, forSession }, _nameOf, kind) =>
    forSession ? ["allowed", "and calls like it for the rest of the session"] : decided(decision as Decision, kind),
  "review.delivered": "received the decision on",
  "review.comments_sent": "asked for the comments on",
  "review.comments_delivered": "received the comments on",
  "review.question_asked": "asked the agent a question about",
  "review.questions_sent": ({ byMessage }) =>
    byMessage ? "sent the agent a question about" : "was sent a question about",
  "review.questions_received": "received a question about",
  "review.questions_answered": "answered a question about",
  "review.withdrawn": ({ reason }) => ["withdrew", `(${spaced(reason)})`],
  "review.shared": ({ userId }, nameOf) => ["shared", `with ${nameOf(userId)}`],
  "review.unshared": ({ userId }, nameOf) => ["stopped sharing", `with ${nameOf(userId)}`],
  "review.assigned": assignment,
  "review.attached": ["attached", "to another task"],
  "review.request_added": ({ requestRef }) =>
    requestRef ? "sent the request behind" : "kept private the request behind",
  "review.request_removed": "removed the request behind",
  "review.apply_requested": "confirmed applying",
  "review.apply_started": "asked the connector to apply",
  "review.apply_ended": ({ state, commit }) =>
    state === "applied"
      ? ["applied", commit ? `as ${String(commit).slice(0, 7)}` : ""]
      : ["could not apply", `(${state})`],
  "review.brought": ["applied", "in another worktree"],
  "review.reopened": "reopened",
  "review.version_erased": ({ number }) => `erased version ${number} of`,
  "content.erased": "permanently erased stored text",
  "issue.drafted": ({ origin }) => ["wrote", DRAFTED[origin as Origin]],
  "issue.revised": ({ version }) => `sent version ${version} to the privacy review of`,
  "issue.credentials_removed": "had credentials removed from",
  "issue.checked": ({ version }) => [`compared version ${version} of`, "with a checkout"],
  "issue.kept": "chose to keep a privacy finding in",
  "issue.unkept": "no longer keeps a privacy finding in",
  "issue.send_started": ({ loginRef }) => (loginRef ? ["sent", "to GitHub"] : ["took", "to submit it by hand"]),
  "issue.send_ended": ({ failure }) =>
    failure ? ["could not submit", `(${spaced((failure as Fields).code)})`] : "got no answer from GitHub for",
  "issue.filed": ({ number }) => ["recorded", `as issue #${number}`],
  "issue.state_seen": ({ state }) => ["saw the issue of", `as ${state}`],
  "project.feedback_target_set": "set the repository for issue drafts",
  "comment.added": ({ replyTo }) => (replyTo ? "replied to a thread on" : "commented on"),
  "comment.erased": "erased text from a comment on",
  "comment.resolved": "resolved a thread on",
  "comment.reopened": "reopened a thread on",
  "task.created": "created the task",
  "task.imported": "imported the task",
  "task.file_seen": ({ condition }) => ["found the Dev Flow file of the task", `(${condition})`],
  "task.stop_asked": ({ to }) => ["asked to stop the task", `(${to})`],
  "task.written_back": ({ outcome }) => ["tried to write the decision to the file of the task", `(${outcome})`],
  "task.edited": "edited the task",
  "task.assigned": assignment,
  "task.planned": "attached a plan to the task",
  "task.moved": ({ steps }) => ["moved the task", `to ${spaced((steps as Fields[]).at(-1)?.to).toLowerCase()}`],
  "task.sections_set": "updated the records of the task",
  "task.recorded": ({ entry }) => `recorded “${spaced(entry)}” on the task`,
  "task.branch_renamed": "reported a new name for the branch of the task",
  "task.commit_seen": "reported a new commit for the task",
  "task.assured": ({ passed }) => ["ran the acceptance check of the task", passed ? "(passed)" : "(failed)"],
  "task.result_judged": ({ result }) => {
    const { state } = result as { state: ReviewState };
    return ["updated the result of the task", `(${outcomeOf("result", state) ?? spaced(state)})`];
  },
  "task.checked": ({ passed }) => ["ran countersign check for the task", passed ? "(passed)" : "(failed)"],
  "task.commented": "commented on the task",
  "task.reopened": "reopened the task",
  "task.archived": ({ reason }) => (reason === "merged" ? "reported the merge of the task" : "archived the task"),
  "task.restored": "restored the task",
  "handoff.recorded": ({ from, to }) => ["handed the task", `from ${from} to ${to}`],
  "footprint.reported": "reported the changed files of the task",
  "session.created": "opened a session",
  "session.started": "started work",
  "session.joined_task": "took up the task",
  "session.moved": "changed its branch or role",
  "session.paused": ({ reviewId }) => (reviewId ? "began to wait for" : "ended a turn"),
  "session.resumed": "resumed work",
  "session.seen": "was still working",
  "session.completed": "ended its session",
  "session.failed": ({ failure }) =>
    failure === "vanished" ? "exited without ending its session" : "failed with an error",
  "session.messaged": "sent their agent a message",
  "session.reply_delivered": "received its owner's message",
  "session.reply_dropped": "dropped its owner's message",
  "session.exited": "ended its session after an error",
  "session.stop_requested": ({ taskId, isHold }) =>
    isHold
      ? "was held, as it started on the stopped task"
      : taskId
        ? "stopped an agent on the task"
        : "stopped an agent",
  "session.stop_received": "received the stop",
  "session.stop_lifted": ({ inTerminalAt }) =>
    inTerminalAt
      ? `was resumed from its owner's terminal, at ${String(inTerminalAt).slice(0, 16).replace("T", " ")} UTC`
      : "resumed a stopped agent",
  "refresh.loaded": ({ revision }) => `loaded revision ${revision} of the harness`,
  "refresh.notified": ({ revision }) => `notified a session of revision ${revision} of the harness`,
  "refresh.delivered": ({ revision }) => `received the notice of revision ${revision} of the harness`,
  "member.added": ({ role }) => ["added", `as ${withArticle(String(role))}`],
  "member.role_set": ({ role }) => ["made", withArticle(String(role))],
  "member.erased": ["erased the name of", "from the project"],
  "member.removed": ["removed", "from the project"],
  "invitation.created": ({ role }) => `made an invitation link for ${withArticle(String(role))}`,
  "invitation.revoked": ({ role }) => `revoked an invitation link for ${withArticle(String(role))}`,
  "password.reset_link_created": ["made a password reset link for", "(from the server's command line)"],
  "password.reset": "set a new password with a reset link",
  "project.access_confirmed": ({ backupAt }) =>
    `confirmed the members and tokens restored from the backup of ${String(backupAt).slice(0, 10)}`,
  "token.created": "created the agent token",
  "token.revoked": "revoked the agent token",
  "webhook.created": "added the webhook",
  "webhook.changed": "changed the webhook",
  "webhook.rotated": "replaced the signing secret of the webhook",
  "webhook.removed": "removed the webhook",
  "gate.paused": ({ from, until }) => {
    const minutes = Math.ceil((Date.parse(String(until)) - Date.parse(String(from))) / 60_000);
    return [
      "bypassed the write gate of",
      `for ${minutes} min, from ${String(from).slice(0, 16).replace("T", " ")} UTC`,
    ];
  },
  "gate.resumed": "ended the bypass of the write gate of",
  "project.created": "created the project",
  "project.setup_answered": ({ question }) => `answered a set-up question (${spaced(question)})`,
  "repository.added": "first worked in the repository",
  "repository.identified": "reported the root commit and the remote of the repository",
  "repository.joined": () => ["joined the repository", "to another"],
  "repository.separated": "separated the repository",
  "project.renamed": "renamed the project to",
  "project.task_settings_set": "changed the settings for tasks",
  "project.engineer_set": "changed the model or the effort of the Harness Engineer",
  "project.policy_kept": "chose to keep the policy",
  "project.policy_set": ({ policy }, nameOf) => `changed the policy (${describePolicy(policy as Policy, nameOf)})`,
};

/** What a person does to their own membership needs no subject. */
const OWN: Record<string, (event: Fields) => string> = {
  "member.added": ({ role }) => `joined the project as ${withArticle(String(role))}`,
  "member.role_set": ({ role }) => `became ${withArticle(String(role))}`,
  "member.removed": () => "left the project",
};

export function ownWordsFor(event: DomainEvent & Fields, actorId: unknown) {
  const before = event.userId === actorId && OWN[event.type]?.(event);
  return before ? { before, after: "", subject: null } : null;
}

export const DESCRIBED_TYPES = Object.keys(SENTENCES);

/** What was done, as the words that stand before and after the subject. `kind` is the subject's, if that is a review. */
export function wordsFor(event: DomainEvent, hasSubject: boolean, nameOf: NameOf, kind?: KindName) {
  const sentence = SENTENCES[event.type] ?? `recorded “${spaced(event.type)}”${hasSubject ? " on" : ""}`;
  const [before = "", after = ""] = [
    typeof sentence === "function" ? sentence({ ...event }, nameOf, kind) : sentence,
  ].flat();
  return { before: kind ? `${before} the ${KIND_TRAITS[kind].name.toLowerCase()}` : before, after };
}
