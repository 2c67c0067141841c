import type { Acceptance } from "../../credentials/credential";
import { onlyWithin } from "../../credentials/disguises";
import { isExampleHost, isService } from "../public-hosts";
import { ruleFor } from "./rule";
import { isSomeone } from "./stock";

const email = ruleFor("email", "email address");
const person = ruleFor("person", "person's name");

const FILE_ENDING = /\.(?:png|jpe?g|gif|svg|webp|[cm]?[jt]sx?|json|md|css|tgz|patch|service|socket|timer|ya?ml|txt)$/i;
const isMailbox: Acceptance = (_, { user = "", host = "" }) =>
  !isExampleHost(host) && !FILE_ENDING.test(host) && !/^(?:git|no-?reply)$/i.test(user) && !/^v?\d+\.[\dx]/.test(host);

const PUBLIC_PAGES =
  /^(?:settings|features|pricing|marketplace|notifications|issues|pulls|new|anthropics|CodingForMoney)$/i;

const LETTER = "A-Za-z\\u00C0-\\u052F\\u1E00-\\u1EFF";
const NAME_PART = String.raw`\p{Lu}[\p{L}'’-]{1,24}`;
const MORE_NAME = String.raw`(?: (?:\p{Lu}\. |(?:van|von|der?|da|di|del|la|bin|al) ){0,2}${NAME_PART})`;
const nameAfter = (words: string, least: 0 | 1) =>
  new RegExp(`(?:${words})(?<secret>${NAME_PART}${MORE_NAME}{${least},3})`, "u");
const AT = String.raw`(?: ?[[({<] ?at ?[\])}>] ?)`;
const DOT = String.raw`(?: ?[[({<] ?dot ?[\])}>] ?| dot )`;

export const CONTACT_DETECTORS = [
  onlyWithin(
    /^(?=.*@).+/gm,
    email(
      new RegExp(
        String.raw`(?<![${LETTER}\d._%+-])(?<user>[${LETTER}\d_][${LETTER}\d._%+'-]{0,63})@(?<!:\/\/[^\s/]{1,200})(?<host>(?:[${LETTER}\d-]{1,63}\.){1,8}[A-Za-z]{2,24})(?![A-Za-z\d(])`,
      ),
      isMailbox,
    ),
  ),
  email(
    new RegExp(
      String.raw`[ [({<]at[ \])}>](?<=(?<![\w.+-])(?=(?<secret>(?:[\w.+-]{1,64}${DOT}){0,2}[\w.+-]{1,64}(?:${AT}(?:[\w-]{1,63}(?:\.|${DOT})){1,4}| at (?:[\w-]{1,63}${DOT}){1,4})[a-z]{2,12}\b))(?:[\w.+-]{1,64}${DOT}){0,2}[\w.+-]{1,64}(?: ?[[({<])? ?.at.)`,
      "i",
    ),
    (address) => !/example| at (?:the|an?|this|that|each|every) dot /i.test(address),
  ),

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

  ruleFor("link", "link to a profile")(
    /\bhttps?:\/\/(?:www\.)?(?:github|gitlab|twitter|x)\.com\/(?<secret>[\w-]{2,39})\/?(?![\w/-]|\.\w)/,
    (name) => isSomeone(name) && !isService(name) && !PUBLIC_PAGES.test(name),
  ),
  ruleFor(
    "link",
    "link to a profile or a private workspace",
  )(
    /\bhttps?:\/\/(?:[\w-]{1,63}\.){0,2}(?:linkedin\.com\/in|slack\.com\/(?:archives|client|team)|atlassian\.net\/(?:browse|wiki|jira)|sharepoint\.com|zoom\.us\/j|google\.com\/(?:document|spreadsheets|presentation|file)\/d|linear\.app\/[\w-]{1,64}\/issue)\/[^\s)>"'`]{2,400}/,
  ),
];
