import type { Acceptance } from "../../credentials/credential";
import { isExampleHost, isService } from "../public-hosts";
import { ruleFor } from "./rule";
import { isSomeone } from "./stock";

const email = ruleFor("email", "email address");
const phone = ruleFor("phone", "phone number");
const person = ruleFor("person", "person's name");

const FILE_ENDING = /\.(?:png|jpe?g|gif|svg|webp|[cm]?[jt]sx?|json|md|css|tgz|patch|service|socket|timer|ya?ml|txt)$/i;
const isMailbox: Acceptance = (_, { user = "", host = "" }) =>
  !isExampleHost(host) && !FILE_ENDING.test(host) && !/^(?:git|no-?reply)$/i.test(user) && !/^v?\d+\.[\dx]/.test(host);

function isPhoneNumber(number: string) {
  const digits = number.replace(/\D/g, "");
  return digits.length >= 8 && digits.length <= 15 && new Set(digits).size > 2 && !/^\d{4}-\d\d-\d\d/.test(number);
}

function passesLuhn(number: string) {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce((all, digit, at) => all + (at % 2 ? ((digit * 2) % 10) + (digit > 4 ? 1 : 0) : digit), 0);
  return sum % 10 === 0 && new Set(digits).size > 3;
}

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
  email(
    new RegExp(
      String.raw`(?<![${LETTER}\d._%+-])(?<user>[${LETTER}\d_][${LETTER}\d._%+'-]{0,63})@(?<!:\/\/[^\s/]{1,200})(?<host>(?:[${LETTER}\d-]{1,63}\.){1,8}[A-Za-z]{2,24})(?![A-Za-z\d(])`,
    ),
    isMailbox,
  ),
  email(
    new RegExp(
      String.raw`[ [({<]at[ \])}>](?<=(?<![\w.+-])(?=(?<secret>(?:[\w.+-]{1,64}${DOT}){0,2}[\w.+-]{1,64}(?:${AT}(?:[\w-]{1,63}(?:\.|${DOT})){1,4}| at (?:[\w-]{1,63}${DOT}){1,4})[a-z]{2,12}\b))(?:[\w.+-]{1,64}${DOT}){0,2}[\w.+-]{1,64}(?: ?[[({<])? ?.at.)`,
      "i",
    ),
    (address) => !/example| at (?:the|an?|this|that|each|every) dot /i.test(address),
  ),

  phone(/(?<![\w+/=.])\(?\+[1-9]\d{0,2}\)?(?:[ .\u00A0-]{0,2}(?:\(\d{1,4}\)|\d)){6,14}(?![\w:]|[.,]\d)/, isPhoneNumber),
  phone(
    /(?<![\w.:/#-])(?:1[ .-])?(?:\(\d{2,5}\) ?\d{3,5}[ .-]?\d{3,4}|(?<!\d )[2-9]\d\d([ .-])\d{3}\1\d{4})(?![\w-]|[. ]\d)/,
  ),
  phone(
    /(?<![\w.:/#-]|\d )(?:0[1-9]\d{0,3}([ -])\d{3,4}\1\d{3,4}|0[1-9]\d{1,3}[ /]\d{6,8}|0[1-9]([ .])\d\d(?:\2\d\d){3}|1[3-9]\d([ -])\d{4}\3\d{4})(?![\w-]|[. ]\d)/,
  ),
  phone(
    /(?:\b(?:(?:tele)?phone|tel|mobile|cell|fax|whatsapp|call(?= \d{10}\b)|(?:call|text|ring|reach) (?:me|us|him|her|them)|my number|telefon|teléfono|téléphone)\b|电话|手机|電話|전화)[^\d\n]{0,20}?(?<secret>\(?\d(?:[ ()./-]{0,2}\d){7,14})(?![\w:])/i,
    isPhoneNumber,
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

  ruleFor(
    "address",
    "street address",
  )(
    /\b\d{1,5}[A-Z]? (?:[A-Z][a-z]{1,20} ){1,3}(?:Street|St\.|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Drive|Terrace|Court)\b(?:,(?: [A-Z][A-Za-z]{1,20}){1,3}){0,2}(?: \d{5})?/,
  ),
  ruleFor("account", "payment card number")(/(?<![\w-])[3-6]\d{3}([ -])\d{4}\1\d{4}\1\d{4}(?![\w-])/, passesLuhn),
  ruleFor(
    "account",
    "national id number",
  )(/\b(?:SSN|social security(?: number)?)\b[^\d\n]{0,12}(?<secret>\d{3}-\d\d-\d{4})\b/i),
  ruleFor(
    "account",
    "personal number or date",
  )(
    /\b(?:IMEI|IBAN|[Dd]ate of birth|DOB|[Pp]assport(?: number)?)(?: is|:)? (?<secret>[A-Z]{0,2}\d[\dA-Z./-]{6,31}\d)\b/,
  ),
  ruleFor("link", "link to a profile")(
    /\bhttps?:\/\/(?:www\.)?(?:github|gitlab|twitter|x)\.com\/(?<secret>[\w-]{2,39})\/?(?![\w/-]|\.\w)/,
    (name) => isSomeone(name) && !isService(name) && !PUBLIC_PAGES.test(name),
  ),
  ruleFor("account", "bank account number")(/\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){1,2}(?: \d{4}){2,5}(?: \d{1,3})?\b/),
  ruleFor("account", "cloud account id")(
    /(?:\barn:aws[\w-]{0,10}:[\w-]{1,32}:[\w-]{0,24}:|\baccount[ _-]?id["']?[:= ]{1,3}["']?|\b(?=\d{12}\.dkr\.))(?<secret>\d{12})\b/i,
    (id) => !/^(?:123456789012|111122223333|0+)$/.test(id),
  ),
  ruleFor(
    "link",
    "link to a profile or a private workspace",
  )(
    /\bhttps?:\/\/(?:[\w-]{1,63}\.){0,2}(?:linkedin\.com\/in|slack\.com\/(?:archives|client|team)|atlassian\.net\/(?:browse|wiki|jira)|sharepoint\.com|zoom\.us\/j|google\.com\/(?:document|spreadsheets|presentation|file)\/d|linear\.app\/[\w-]{1,64}\/issue)\/[^\s)>"'`]{2,400}/,
  ),
];
