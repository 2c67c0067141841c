// Finds the tasks that a prompt or a plan says it is for. Joining a wrong task costs more than missing one.
import { withoutFences } from "@/lib/platform/markdown/fenced";

/** `isCertain` is false for "#12" and "task 12", which could be an issue on GitHub or a step of some list. */
export type TaskMention = { id?: string; number?: number; isCertain: boolean };

export const MAX_MENTIONS = 20;
/** A plan says what it is for at its start. Further down, a bare number is something else. */
const OPENING = 600;
const SEARCHED = 200_000;

const MENTION =
  /(?:\/tasks\/|\btask:? `?)(?<id>[\da-z]{16})\b|\b(?<word>(?:countersign )?task|countersign)[:*]* {0,2}["']?(?<sign>#?)(?<named>[1-9]\d{0,8})(?!\w|[.,-]\d)|(?<![\w&/#`])#(?<bare>[1-9]\d{0,8})(?![\w;]|\.\d)/gi;

/** What comes before a task that is only referred to. */
const ASIDE =
  /\b(not|don['’]t|never|unlike|like|see|as( in)?|after|before|since|until|cf|similar to|related( to)?|depends on|blocked by|blocks|builds on|follow-up to|left to|except|out of scope|skip|ignore|forget|leave|finished|completed|merged|did|done with|caused by|introduced (in|by))\b[\s:,.*([<]*(\S+ ){0,1}\S*$/i;
/** What follows one. */
const PAST = /^[)*,]* (was|(is|has been) (already |now )?(done|finished|merged|closed)|broke|introduced|caused)\b/i;
/** What follows a step of some document or list. */
const OF_A_LIST = /^[)*]* (of|in|from) (?!countersign|the (board|backlog))/i;
/** Almost any noun takes a number, so one in doubt counts only after a word for taking up work, or after no word. */
const TAKES_UP =
  /(^[\s#*>-]*|[(（]|\P{sc=Latin}(?<=[\p{L}，：]) ?|\b(do|fix(es)?|plan|implements?|start|finish|take|handle|tackle|address(es)?|resolves?|closes?|solve|continue|(work(ing)?|start(ed)?|take) on|pick up|look at|for|in|from|now|next|sorry|meant|actually|please|erledige|behebe|fais|corrige|haz|arregla|faça)[\s:,*]+)$/iu;
const OTHER_THING = /\b(issues?|PRs?|pull requests?|MRs?|GitHub|bug|ticket)[\s:*]*[(（]$/i;
/** Between the numbers of one list. */
const AND = /^\s*(,|,? ?(and|or|&)|\/)\s*$/i;

/** `isPlan` is for a plan's own text, where "Task 2" is one of its steps. */
export function taskMentionsIn(text: string, isPlan = false): TaskMention[] {
  const prose = withoutFences(text.slice(0, SEARCHED)).normalize("NFKC");
  const mentions: TaskMention[] = [];
  let last: { end: number; counts: boolean; isCertain: boolean } | undefined;
  for (const { 0: written, groups = {}, index } of prose.matchAll(MENTION)) {
    const { id, word, sign, named, bare } = groups;
    const end = index + written.length;
    const before = prose.slice(Math.max(0, index - 120), index).replace(/^[\s\S]*(\n|[.!?;] )/, "");
    const after = prose.slice(end, end + 40);
    const isTask = word?.toLowerCase() === "task";
    const isLabel = /:[* "']*#/.test(written);
    const isOwnStep = isPlan && !isLabel && isTask && (!sign || /^\s*(#{2,}|[-*+]|\d+[.)])[\s*[\]x]*$/.test(before));
    const isStep = isOwnStep || (isTask && (OF_A_LIST.test(after) || (!sign && after.startsWith(":"))));
    const isInDoubt = Boolean(bare) || (isTask && !sign);
    const isOther = isInDoubt && (!TAKES_UP.test(before) || OTHER_THING.test(before) || (isPlan && index > OPENING));
    // The later numbers of a list are whatever its first is.
    const listed = bare && last && index - last.end < 8 && AND.test(prose.slice(last.end, index)) ? last : undefined;
    const counts = listed?.counts ?? !(isStep || isOther || ASIDE.test(before) || PAST.test(after));
    const isCertain = listed?.isCertain ?? !isInDoubt;
    last = { end, counts, isCertain };
    if (!counts) continue;
    const mention = id ? { id } : { number: Number(named ?? bare) };
    if (mentions.push({ ...mention, isCertain }) === MAX_MENTIONS) break;
  }
  return mentions;
}

const ITEM = /^[ \t#*|_-]*(?:[a-z]+ )?(\d{1,3})(?:[.):]\**| \|) /gim;

/** The highest number in an agent's numbered list, or 0. A "#2" in the reply then means one of its items. */
export const lastItemIn = (message: string) =>
  [...message.matchAll(ITEM)].reduce((highest, [, number]) => Math.max(highest, Number(number)), 0);
