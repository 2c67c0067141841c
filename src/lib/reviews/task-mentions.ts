// Finds the tasks that a prompt or a plan says it is for. Joining a wrong task costs more than missing one.

/** `isCertain` is false for a bare "#12", which could be an issue on GitHub. */
export type TaskMention = { id?: string; number?: number; isCertain: boolean };

export const MAX_MENTIONS = 20;
/** A plan says what it is for at its start. Further down, a bare number is something else. */
const OPENING = 600;
const SEARCHED = 200_000;

const FENCED = /^ {0,3}(```|~~~)[\s\S]*?(^ {0,3}\1|$(?![\s\S]))/gm;
const MENTION =
  /(?:\/tasks\/|\btask:? `?)(?<id>[\da-z]{16})\b|\b(?<word>(?:countersign )?task|countersign)[:*]* {0,2}(?<sign>#?)(?<named>[1-9]\d{0,8})(?!\w|[.,-]\d)|(?<![\w&/#`])#(?<bare>[1-9]\d{0,8})(?![\w;]|\.\d)/gi;

/** What comes before a task that is only referred to. */
const ASIDE =
  /\b(not|don['’]t|never|unlike|like|see|as( in)?|after|before|since|until|cf|similar to|related( to)?|depends on|blocked by|blocks|builds on|follow-up to|left to|except|out of scope)\b[\s:,.*([<]*(\S+ ){0,1}\S*$/i;
/** What comes before the number of something else. */
const OTHER_THING =
  /\b(issues?|PRs?|pull requests?|MRs?|GitHub|GH|bug|ticket|steps?|options?|items?|points?|rules?|phases?|questions?|findings?|comments?|lines?|rows?|orders?|builds?|runs?|colou?r|background)\b[\s:*([]*$/i;

/** `isPlan` is for a plan's own text, where "Task 2" is one of its steps. */
export function taskMentionsIn(text: string, isPlan = false): TaskMention[] {
  const prose = text.slice(0, SEARCHED).replace(FENCED, "").normalize("NFKC");
  const mentions: TaskMention[] = [];
  for (const { 0: written, groups = {}, index } of prose.matchAll(MENTION)) {
    const { id, word, sign, named, bare } = groups;
    const before = prose.slice(Math.max(0, index - 120), index).replace(/^[\s\S]*(\n|[.!?;] )/, "");
    const isLabel = /:[* ]*#/.test(written);
    const isOwnStep =
      isPlan &&
      !isLabel &&
      word?.toLowerCase() === "task" &&
      (!sign || /^\s*(#{2,}|[-*+]|\d+[.)])[\s*[\]x]*$/.test(before));
    const isOther = bare && (OTHER_THING.test(before) || (isPlan && index > OPENING));
    if (isOwnStep || isOther || ASIDE.test(before)) continue;
    const mention = id ? { id } : { number: Number(named ?? bare) };
    if (mentions.push({ ...mention, isCertain: !bare }) === MAX_MENTIONS) break;
  }
  return mentions;
}
