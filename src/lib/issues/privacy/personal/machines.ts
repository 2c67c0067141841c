import { isExampleHost } from "@/lib/platform/personal-data/public-hosts";
import { ruleFor } from "@/lib/platform/personal-data/rule";
import { isSomeone } from "@/lib/platform/personal-data/stock";
import { isUnusual } from "@/lib/platform/personal-data/unusual";

const homeUser = ruleFor("user", "user name in a home path");
const user = ruleFor("user", "user name");
const machine = ruleFor("host", "machine name");
const cloudName = ruleFor("account", "name of a cloud resource");

const NAME = String.raw`[\p{L}\d_][\p{L}\p{M}\d._@-]{0,62}(?<!\.)`;
/** Paths under /home and /Users that are pages of a web app. */
const ROUTE =
  /^(?:index|page|feed|about|dashboard|settings|profile|list|new|edit|id|components)(?:\.|$)|\.(?:[jt]sx?|html|css|md|vue)$/i;
const isHomeOwner = (name: string) => isSomeone(name) && !ROUTE.test(name);

/** Placeholders that a schema or a sample has in place of a real name. */
const isFieldWord = (name: string) =>
  /^(?:str|string|text|required|optional|undefined|missing|empty|alice|bob|john|jane|johndoe|john_doe|octocat)$/i.test(
    name,
  );

const LOGIN = String.raw`[A-Za-z_][\w.-]{0,31}`;
const HOST = String.raw`[A-Za-z\d][\w.-]{0,62}`;
/** What follows the host in the prompts of bash, zsh, fish, Git Bash and Kali. */
const PROMPT_END = String.raw`(?::[ ]?[~/]|:[^\s]{0,200}[$#%>](?:\s|$)| [~/]| [^\s]{1,200} ?\][$#]| [^\s]{1,200} (?:\([^)\n]{1,100}\) ?)?[%$#❯>](?:\s|$)| ?[$#%>❯] | [^\s]{1,200} git:\(| MINGW| MSYS|\)-\[|'s password|: Permission denied)`;
const REMOTE_COMMAND = String.raw`\b(?:ssh|scp|sftp|rsync|mosh|ssh-copy-id)(?: [^\s@]{1,100}){0,6} |\b(?:ssh|sftp)://`;

/** The plain name that follows one of these nouns, in a setting or a sentence. Code and camel case are no such name. */
const namedAs = (nouns: string) =>
  new RegExp(
    String.raw`\b(?:${nouns})(?:[ _]?(?:[Nn]ame|[Ii][Dd]))?(?:["'\`*]{0,2}(?:=|: | (?:is|was|prints|gives|named|called) )[*"'\`]{0,2}| ["'\`])(?<secret>[A-Za-z][a-z\d]{2,30}(?:[_-][A-Za-z\d]{1,30}){0,4})(?![\w(/@-]|\.\w)`,
  );

/** `user@host`, known by what stands before or after it. Each half is a finding, so each has its own placeholder. */
function loginRules(before: string, after: string) {
  const isLogin = (login = "", host = "") =>
    login !== "git" && !/^v?\d+(?:\.[\dx]+){0,2}(?:-|$)|^(?:sha256|latest|next|npm|workspace)$/.test(host);
  const isMachine = (host = "") => isSomeone(host) && !isExampleHost(host);
  const pattern = (login: string, host: string) =>
    new RegExp(`[@㉿](?<=${before}(?<![\\w./@-])(?<${login}>${LOGIN}).)(?<${host}>${HOST})${after}`, "m");
  return [
    user(pattern("secret", "host"), (login, { host }) => isLogin(login, host) && isSomeone(login)),
    machine(pattern("login", "secret"), (host, { login }) => isLogin(login, host) && isMachine(host)),
  ];
}

export const MACHINE_DETECTORS = [
  homeUser(
    new RegExp(
      String.raw`/(?:home|Users|run/media)\\?/(?<=(?:^|[^\p{L}\d_.)\]}]|/(?:var|usr|export|Data|data|nfs|net|mnt|gpfs|lustre|cluster|scratch|storage|host|host_mnt|volume\d|[a-z])|\\[nt]|-[A-Za-z])/(?:home|Users|run/media)\\?/)(?<secret>${NAME}(?: \p{Lu}\p{Ll}{1,30}(?=/))?)`,
      "u",
    ),
    isHomeOwner,
  ),
  homeUser(
    new RegExp(
      String.raw`(?:\\|:/|/[a-z]/)(?:[Uu]sers|USERS|home|Documents and Settings)[\\/]{1,4}(?<secret>${NAME}(?:(?:[ '~]${NAME}){1,3}(?=[\\/>"])| \p{Lu}\p{Ll}{1,30})?)`,
      "u",
    ),
    isHomeOwner,
  ),
  // Claude Code names a project's folder after its path, with dashes for slashes.
  homeUser(/(?<![\w-])(?:[A-Z]-)?-(?:Users|home)-(?<secret>\w{2,32})-/, isSomeone),
  // Bundlers use a tilde for their aliases, which are quoted.
  homeUser(/(?<![\w~"'`])~(?<secret>[a-z][\w.-]{2,31})\/(?=\.\w|(?:code|work|src|projects|dev|bin)\b)/, isSomeone),
  // Temporary and spool folders that programs name after their user.
  homeUser(
    /\/(?:pytest-of-|hsperfdata_|var\/(?:mail|spool\/cron(?:\/crontabs)?)\/|per-user\/|scratch\/(?=\w{2,32}\/))(?<secret>[a-z][\w.-]{1,31}(?<!\.))/,
    isSomeone,
  ),
  // Web apps and servers have such paths too, so the name must be no ordinary word.
  homeUser(/\/(?:Users|home)\/(?<secret>[a-z][\w.-]{2,31})\//, isUnusual),
  homeUser(
    /\/(?:media|users?|people|homes|u\d?|work|data\d?|mnt|Volumes|tmp(?=\/[a-z]+\d{0,4}\/))\/(?<=(?:^|[^\w.)\]}]|\/(?:data|nfs|mnt|export|srv|share|gpfs))\/\w{1,10}\/)(?<secret>[a-z][\w.-]{2,31})\//m,
    isUnusual,
  ),
  ruleFor("account", "organisation of a synced folder")(
    /(?:OneDrive ?- ?|Dropbox \()(?<secret>[^\n/\\)"'`]{2,60})(?=[/\\)])/,
    (name) => !/^Personal$/.test(name) && isSomeone(name),
  ),

  ...loginRules("", PROMPT_END),
  ...loginRules(`(?:${REMOTE_COMMAND})`, String.raw`(?<!\.)`),
  user(/ in [~/](?<=^(?<secret>[a-z][\w.-]{1,31}) (?:at|on) [\w.-]{2,63} in .)/m, isSomeone),
  machine(/ in [~/](?<=^[a-z][\w.-]{1,31} (?:at|on) (?<secret>[\w.-]{2,63}) in .)/m, isSomeone),
  // The prompt of macOS' bash: host, folder, user.
  user(/\$ (?<=^[\w-]{2,63}:[^\s/:]{1,64} (?<secret>[a-z][\w.-]{1,31})..)/m, isSomeone),
  machine(/\$ (?<=^(?<secret>[\w-]{2,63}):[^\s/:]{1,64} [a-z][\w.-]{1,31}..)/m, isSomeone),

  user(
    /(?:\b(?:USER|LOGNAME|USERNAME|SUDO_USER)=["']?|\b[Mm]y (?:user ?name|login|handle|account) is [`"']?|\b[ug]id=\d{3,10}\(|\$ whoami\r?\n|[Ll]ogged in (?:to \S{1,64} )?(?:as|account) (?=\w{1,32}[\d._-]\w|\S{1,40} \()|^[-dl][-rwxst]{9}[@+.]? {1,8}\d{1,5} )(?<secret>[A-Za-z][\w.-]{1,31}(?<!\.))/m,
    isSomeone,
  ),
  machine(
    /(?:\b(?:HOSTNAME|COMPUTERNAME)=["']?|\$ hostname\r?\n|\b(?:Linux|Darwin) (?=[\w.-]{2,63} \d{1,2}\.\d{1,2}\.\d{1,3}\S{0,40} (?:#|Darwin))|(?<![\w\\:"'])\\\\(?=[\w.-]{3,63}\\\w)|\b(?:[Hh]ost(?: ?name)?|[Mm]achine(?: name)?|[Cc]omputer name)(?::| is| called| named) [`"']?(?=[a-zA-Z\d]{1,32}-[\w-]{1,32}[`"']?(?:[.,;)]?(?:\r?\n|$)|[.,;)] |(?<=\d) )))(?<secret>[A-Za-z][\w.-]{1,62}(?<!\.))/,
    (name) => isSomeone(name) && !isExampleHost(name),
  ),
  // Commands that act as somebody, what programs say about an account, and a note's owner in code.
  user(
    /(?:\b(?:sudo -u|su -|chown(?: -R)?|usermod -aG \w{2,20}|password for|owned by|(?:running|runs|ran|[Ss]igned in|[Ll]ogged in) as(?: user)?|(?:[Uu]ser|login) ?name(?: is|:)|(?:FATAL|ERROR): {1,2}(?:role|database)|[Uu]ser(?= [`"']))[ ]|--user(?:name)?[ =]| -U |\b(?:TODO|FIXME|HACK|NOTE)\(@?)[`"']?(?<secret>[A-Za-z][\w.-]{2,31}(?<!\.))(?![\w(/])/,
    isUnusual,
  ),
  user(
    /\\(?<=(?<![\w\\:./%$-])(?=(?<secret>(?:[A-Z][A-Z\d-]{2,14}|AzureAD)\\{1,2}(?<login>[A-Za-z][\w.-]{2,31}(?<!\.))(?![\w\\.]*[\w\\])))[\w-]{3,15}.)/,
    (_, { login = "" }) => isUnusual(login),
  ),
  user(/\((?: {0,4}\d{3,10}\/ {0,8}(?=\w)|(?=\S{3,32}\) CMD ))(?<secret>[a-z][\w.-]{2,31})\)/, isUnusual),
  // The rows of ps, top, lsof and who.
  user(
    /^(?: {0,7}\d{1,7} +(?=\S+ +(?:\d\d|rt) +-?\d)|\S{2,16} +\d{2,7} +(?=\S+ +(?:\d{1,4}[urw]|cwd|txt) ))?(?<secret>[a-z][\w.+-]{2,31}) +(?:\d{1,7} +\d[\d.]{0,6} +\d|\d\d +-?\d{1,2} +\d|(?:\d{1,4}[urw]|cwd|txt) +[A-Z]|(?:pts\/|ttys?)\d|console )/m,
    isUnusual,
  ),
  // A name without dots, where a program looks for a machine.
  machine(
    /(?:\b(?:ENOTFOUND|EAI_AGAIN|resolve host(?:name)?:?|[Cc]onnect(?:ion|ing)? to(?: host)?|on (?:the )?(?:host|machine|server|node)|(?:[Hh]ost ?name|[Mm]achine|[Ll]aptop|[Ss]erver) (?:is (?:called|named)|called|named)|[Hh]ost ?name is|ping) [`"']?|ssh-remote\+|\bhttps?:\/\/(?=[\w-]{3,63}:\d))(?<secret>[a-z][a-z\d-]{3,62})(?![\w-]|\.\w)/,
    isUnusual,
  ),
  // Whatever is given as the name of an account, a machine or something in the cloud.
  user(namedAs("[Uu]ser|[Aa]ccount|[Ll]ogin|[Hh]andle|whoami"), isUnusual),
  machine(namedAs("[Hh]ost|[Mm]achine|[Cc]omputer|[Ll]aptop|[Ww]orkstation|[Nn]etwork|Wi-?Fi|SSID"), isUnusual),
  cloudName(
    namedAs(
      "[Bb]ucket|[Cc]luster|[Tt]enant|current-context|[Ww]orkspace|[Oo]rgani[sz]ation|[Oo]rg|(?:[Cc]loud|GCP) project",
    ),
    isUnusual,
  ),
  cloudName(
    /(?:\b(?:s3|gs):\/\/|--project[ =]|\bpush\w{0,2} (?:as |to )?(?:docker|ghcr|quay)\.io\/)(?<secret>[a-z][\w.-]{2,62}(?<!\.))/,
    isUnusual,
  ),
  user(
    / (?:is not in the sudoers|on (?:Discord|Slack|GitHub|GitLab|Telegram|Twitter|Reddit|Matrix|IRC)\b)(?<=(?:^|[`"']|\b(?:am|as|I'm) )(?<secret>[a-z][\w.-]{2,31})[`"']? (?:is not in the sudoers|on \w+))/m,
    isUnusual,
  ),
  // A field of a log or a dump, and the name that an error quotes.
  user(
    /(?:\b(?:for user|as user|invalid user) ["']|"(?:user_?[Nn]ame|login)": ?"|(?:publickey|password) for (?=\S{2,32} from ))(?<secret>[A-Za-z][\w.-]{1,31})(?:["'](?![a-z])| from )/,
    (name) => isSomeone(name) && !isFieldWord(name),
  ),
  machine(
    /\b(?:host_?name|computer_?name|machine_?name|device_?name|node_?name)(?:": ?"|\*{0,2}:\*{0,2} {1,8}`?|=)(?<secret>[a-z][\w.-]{1,62}(?<!\.))(?=["`]|\r?$| \w+=)/im,
    (name) => isSomeone(name) && !isFieldWord(name) && !name.includes("."),
  ),
  user(
    /(?:Username: {1,8}|\n[ \t]{1,8}User |GitHub (?:user ?name|handle) (?:is )?)(?<secret>[a-z][\w.-]{1,31}(?<!\.))(?=\.?\r?$)/m,
    (name) => isSomeone(name) && !isFieldWord(name),
  ),
  machine(
    /(?:^Host |\bssh |\b[Mm]y (?:laptop|desktop|workstation|machine),? \(?)(?<secret>[a-z\d]{2,32}(?:-[a-z\d]{1,32}){1,4})(?=[.,)]?(?:\r?$|`))/m,
    (name) => isSomeone(name) && !/^(?:key|agent|add|copy)-/.test(name),
  ),
  // A line of syslog.
  machine(
    /:\d\d:\d\d(?:[.+Z-][\d:+-]{0,14})? (?<secret>[A-Za-z][\w.-]{1,62}) (?:[\w./-]{2,40}\[\d{1,7}\]|kernel|sudo):/,
    (name) => isSomeone(name) && !/^[A-Z]{4,7}$/.test(name),
  ),
  machine(
    /\b(?:(?:DESKTOP|LAPTOP|WIN)-[A-Z\d]{7,11}|(?:ip|ec2)-\d{1,3}(?:-\d{1,3}){3}(?:\.[\w.-]{1,40}\.(?:amazonaws\.com|internal))?)\b/,
  ),
  ruleFor("host", "name of a wireless network")(
    /\bE?SSID["']? ?[:=] ?["']?(?<secret>[^\s"'`<$][^\n"'`]{1,31})/,
    isSomeone,
  ),
  machine(
    /[- ](?:i?Mac|MBP)(?<=(?<![\w-])(?=(?<secret>(?<owner>\w{2,32})(?:-|['’]s )(?:MacBook|MBP|iMac|Mac-(?:mini|Studio))(?:-\w{1,8}){0,3}(?:\.local)?\b))\w{2,32}(?:-|['’]s )\w{3,4})/i,
    (name, { owner = "" }) => isSomeone(owner) && /s-|['’]s /.test(name),
  ),
  ruleFor(
    "account",
    "serial number or machine id",
  )(
    /\b(?:serial(?: number| no\.?)?(?: \(system\))?|machine[ -]id|hardware uuid|udid|device id)(?::| is) {1,8}(?<secret>(?=[\w-]{0,40}\d)[\w-]{8,40})/i,
  ),
];
