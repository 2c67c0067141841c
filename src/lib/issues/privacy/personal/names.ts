// People's names, known by what stands around them.
import { isEnglish } from "@/lib/platform/personal-data/dictionary";
import { isExampleHost } from "@/lib/platform/personal-data/public-hosts";
import { ruleFor } from "@/lib/platform/personal-data/rule";
import { isSomeone } from "@/lib/platform/personal-data/stock";
import { isUnusual } from "@/lib/platform/personal-data/unusual";

const person = ruleFor("person", "person's name");

const NAME_PART = String.raw`\p{Lu}[\p{L}'’-]{1,24}`;
const MORE_NAME = String.raw`(?: (?:\p{Lu}\. |(?:van|von|der?|da|di|del|la|bin|al) ){0,2}${NAME_PART})`;
const nameAfter = (words: string, least: 0 | 1) =>
  new RegExp(`(?:${words})(?<secret>${NAME_PART}${MORE_NAME}{${least},3})`, "u");

export const NAME_DETECTORS = [
  person(
    nameAfter(
      String.raw`\b(?:Author|Committer|Reporter|Contact|From|[A-Z][a-z]{2,12}(?:-[a-zA-Z]{2,9})?-[bB]y)\*{0,2}:\*{0,2} {1,8}`,
      1,
    ),
    isSomeone,
  ),
  person(
    nameAfter(String.raw`\b[Mm]y (?:name is|colleague|teammate|coworker|manager),? |\buser\.name ?[= ] ?["']?`, 0),
    isSomeone,
  ),
  person(
    nameAfter(
      String.raw`\b(?:(?:[Rr]eported|[Ff]iled|[Ss]ubmitted|[Nn]oticed) by|(?:[Pp]aired|[Ss]poke|[Tt]alked) (?:with|to)|I['’]m|I am|[Cc]ontact|[Pp]lease ask|[Aa]ssigned to|[Tt]hanks to|(?:Mrs?|Ms|Dr)\.) `,
      1,
    ),
    isSomeone,
  ),
  person(nameAfter(String.raw`\b(?:[Rr]egards|Cheers|Sincerely|Best|Thanks),[ \r]{0,2}\n`, 0), isSomeone),
  // Git's settings, and the fields of a profile or a manifest.
  person(
    nameAfter(
      String.raw`(?:(?:AUTHOR|COMMITTER|FULL)_NAME=|\[user\]\s{1,8}(?:email.{1,80}\s{1,8})?name ?= ?|--author[= ]|\b(?:author|assignee|(?:full|real|author)_?[Nn]ame)["']? ?[:=] ?)["']?`,
      1,
    ),
    isSomeone,
  ),
  person(new RegExp(` wrote:(?<=(?<secret>${NAME_PART}${MORE_NAME}{1,3}) wrote:)`, "u"), isSomeone),
  // A line of git blame.
  person(
    new RegExp(
      String.raw`\((?<secret>${NAME_PART}${MORE_NAME}{0,3}) {1,40}\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-]\d{4} `,
      "u",
    ),
    (name) => isSomeone(name) && name !== "Not Committed Yet",
  ),
  person(
    new RegExp(
      String.raw` (?:from (?:support|QA|sales|IT|ops|our |my )|(?:on|in) (?:our|my) team|(?:told|emailed|messaged|showed) (?:me|us)\b)(?<=(?<secret>${NAME_PART}${MORE_NAME}{1,2}) [a-z]{2,8} [\w ]{2,8})`,
      "u",
    ),
    isSomeone,
  ),
  person(
    new RegExp(
      String.raw`<(?=[^\s<>@]{1,64}@(?<host>[\w.-]{1,200})>)(?<=(?<secret>${NAME_PART}${MORE_NAME}{1,3})"? <)`,
      "u",
    ),
    (name, { host = "" }) => isSomeone(name) && !isExampleHost(host),
  ),
  // Where a team, a product or a sample may stand just as well, so the name must be no ordinary word.
  person(
    nameAfter(
      [
        String.raw`\b(?:(?:Hi|Hello|Hey|Dear|Welcome(?: back)?),?|Thanks,?|Thank you,?|[Cc]c:?|[Aa]sked|(?:seen|noticed|spotted|approved|reviewed|confirmed|suggested|written) by|according to|on behalf of) `,
        String.raw`(?:Copyright|©)(?: \([cC]\)| ©)?(?: [\d, -]{4,20})? `,
        String.raw`\b(?:(?:[Ff]irst|[Ll]ast|[Gg]iven|[Ff]amily|[Ff]ull|[Dd]isplay|[Cc]ustomer|[Cc]ontact|[Pp]atient)[ _]?[Nn]ame|[Ss]urname|[Oo]wner|[Mm]aintainer|[Rr]eviewer|[Aa]ssignee|[Cc]ustomer|[Pp]atient)["'*]{0,2} ?[:=]\*{0,2} {0,8}["']?`,
      ].join("|"),
      0,
    ),
    isUnusual,
  ),
  person(
    new RegExp(
      ` (?:pointed out|mentioned|suggested|said|noticed|thinks)\\b(?<=(?<secret>${NAME_PART}) [a-z ]{4,11})`,
      "u",
    ),
    isUnusual,
  ),
  // Two names in a row that no dictionary has. Other languages have such words too, so any around them must be English.
  person(
    /(?<secret>[A-Z](?<=(?:^|[^\p{L} ] {0,8}|^ {1,8}|\b(?<before>[a-z]{2,12}) ).)\p{Ll}{2,20}(?:-[A-Z]\p{Ll}{2,20})?(?:,(?<=["“]\p{L}+,))? [A-Z]\p{Ll}{3,20})(?![\p{L}\d_-]| [A-Z]\p{Ll})(?:(?:['’]s)? (?<after>\p{Ll}{2,12}))?/mu,
    (name, { before, after }) =>
      name.split(" ").every(isUnusual) && [before, after].every((word) => !word || isEnglish(word)),
  ),
];
