import type { Acceptance } from "../credentials/credential";
import { onlyWithin } from "../credentials/disguises";
import { looksMadeUp } from "../credentials/placeholders";
import { isExampleHost, isService } from "./public-hosts";
import { ruleFor } from "./rule";
import { isSomeone } from "./stock";
import { isUnusual } from "./unusual";

const email = ruleFor("email", "email address");

const FILE_ENDING = /\.(?:png|jpe?g|gif|svg|webp|[cm]?[jt]sx?|json|md|css|tgz|patch|service|socket|timer|ya?ml|txt)$/i;
const isMailbox: Acceptance = (_, { user = "", host = "" }) =>
  !isExampleHost(host) && !FILE_ENDING.test(host) && !/^(?:git|no-?reply)$/i.test(user) && !/^v?\d+\.[\dx]/.test(host);

const PUBLIC_PAGES =
  /^(?:settings|features|pricing|marketplace|notifications|issues|pulls|new|anthropics|CodingForMoney)$/i;

const LETTER = "A-Za-z\\u00C0-\\u052F\\u1E00-\\u1EFF";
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

  ruleFor("link", "link to a profile")(
    /\bhttps?:\/\/(?:www\.)?(?:(?:github|gitlab|twitter|x|instagram|facebook)\.com|t\.me|(?:reddit\.com\/u(?:ser)?|bsky\.app\/profile))\/(?<secret>[\w-]{2,39})\/?(?![\w/-]|\.\w)/,
    (name) => isSomeone(name) && !isService(name) && !PUBLIC_PAGES.test(name),
  ),
  // Most repositories in a report are public projects. These are the writer's own.
  ruleFor("link", "owner of a repository")(
    /git(?:hub|lab)\.com[/:](?<=(?<before>[^\n.]{0,60}\.?)git....com.)(?<secret>[\w-]{2,39})\/(?<repository>[\w.-]{1,100})/,
    (name, { before = "", repository }) =>
      isSomeone(name) &&
      !isService(name) &&
      !PUBLIC_PAGES.test(name) &&
      (repository === "dotfiles" ||
        /gist\.$|\b(?:my|our|private|personal) (?:\w+ )?(?:fork|repo|project|branch|org)/i.test(before)),
  ),
  ruleFor("link", "name of a workspace or a deployment")(
    /\.(?:(?:slack|okta|auth0|zendesk|freshdesk|onmicrosoft|sharepoint|myshopify|herokuapp|onrender|firebaseapp|appspot|service-now|my\.salesforce|snowflakecomputing|(?:s3|execute-api)[\w.-]{0,24}\.amazonaws)\.com|(?:atlassian|azurewebsites|mongodb|grafana|(?:blob\.core|database)\.windows)\.net|(?:vercel|netlify|railway)\.app|(?:fly|workers|pages)\.dev|(?:sentry|azurecr|jfrog)\.io|supabase\.co|notion\.site|neon\.tech)\b(?<=(?<![\w.-])(?=(?<secret>(?<tenant>[\w-]{3,63})[\w.-]{1,120}(?<!\.)))[\w.-]{3,180})/,
    (_, { tenant = "" }) => isUnusual(tenant),
  ),
  ruleFor("link", "link to a profile")(
    /\.git(?:hub|lab)\.io\b(?<=\b(?:[Mm]y|[Oo]ur) [^\n.]{1,40}:\/\/(?<secret>[\w-]{2,39}).{10})/,
    isSomeone,
  ),
  ruleFor("account", "id of a chat account")(/<@!?(?:[UW][A-Z\d]{8,11}|\d{17,19})>/, (id) => !looksMadeUp(id)),
  ruleFor(
    "link",
    "link to a profile or a private workspace",
  )(
    /\bhttps?:\/\/(?:[\w-]{1,63}\.){0,2}(?:linkedin\.com\/in|slack\.com\/(?:archives|client|team)|atlassian\.net\/(?:browse|wiki|jira)|sharepoint\.com|zoom\.us\/j|google\.com\/(?:document|spreadsheets|presentation|file)\/d|drive\.google\.com\/drive|meet\.google\.com|figma\.com\/(?:file|design|board)|notion\.so|dropbox\.com\/s(?:cl)?|loom\.com\/share|claude\.ai\/(?:chat|share)|calendly\.com|linear\.app\/[\w-]{1,64}\/issue)\/[^\s)>"'`]{2,400}/,
  ),
];
