import { type Detector, detectorOf } from "./credential";
import { isPlaceholder, looksGenerated } from "./placeholders";
import { looksRandom, mayBePassword } from "./shapes";

const isFilledIn = (value: string) => !isPlaceholder(value);
const isRandom = (value: string) => isFilledIn(value) && looksGenerated(value);

/** Credentials with no format of their own, known by where they stand. */
export const PLACE_DETECTORS: Detector[] = [
  detectorOf("password in a URL", /:\/\/(?<user>[^\s:/"'`]{0,128}):(?!\d{1,5}[/?#])(?<secret>[^\s/"'`]{1,256})@[\w[]/, {
    accepts: (password, { user }) => isFilledIn(password) && password !== user && password !== "x-oauth-basic",
  }),
  // A generated password may hold a slash, which is often left unescaped.
  detectorOf("password in a URL", /:\/\/[\w.-]{0,64}:(?!\d{1,5}\/)(?<secret>[\w+/=-]{8,128})@[\w.-]{1,200}[:/]/, {
    accepts: isRandom,
  }),
  detectorOf(
    "token in a URL",
    /\/(?:reset[\w-]{0,12}|password-reset|invite|invitations?|verify|confirm|magic[\w-]{0,6}|(?:incoming)?webhooks?|hooks|trigger|deploy)\/(?:[\w@-]{1,80}\/){0,4}?(?<secret>[\w-]{24,})(?:\/[\w-]{8,})*/i,
    { accepts: (token) => (/^\w{24}/.test(token) && isRandom(token)) || looksRandom(token) },
  ),
  detectorOf("password", /\btype=["']password["'][^<>\n]{0,120}? value=["'](?<secret>[^"'\n]{6,128})["']/, {
    accepts: isFilledIn,
  }),
  detectorOf(
    "password",
    /\b(?:login|credentials|creds|account|(?:log|logged|sign|signed) in (?:as|with))\b[: ]{1,3}`?[\w.@-]{2,64}`? ?[/:] ?`?(?<secret>[^\s`/]{8,128})(?<![.,;)])/i,
    { accepts: mayBePassword },
  ),
  detectorOf("token in a URL", /:\/\/(?<secret>[\w-]{20,256})(?::(?:x-oauth-basic)?)?@\w/, { accepts: isRandom }),
  detectorOf(
    "authorization value",
    /authorization\\?["'`]?\]?[ \t]{0,8}[:=,][ \t]{0,8}\\?["'`]?(?!Digest )(?:[a-z-]{3,12} {1,8})?(?<secret>(?:\d{1,9}\|)?[\w.~+/-]{8,}=*)/i,
    { accepts: (value) => isFilledIn(value) && (looksGenerated(value) || /=$|^[a-z]{24}/i.test(value)) },
  ),
  detectorOf("authorization value", /\bDigest [^\n]{1,400}?response="(?<secret>[\da-f]{32,64})"/, {
    accepts: isRandom,
  }),
  detectorOf("bearer token", /\bbearer {1,8}(?<secret>[\w.~+/-]{16,}=*)/i, { accepts: isRandom }),
  detectorOf("cookie", /\bcookie["']?: {0,8}["']?(?<secret>[\w.-]{1,64}=[^\n"'`]{12,})/i, {
    accepts: (cookies) => cookies.split(/[;=]/).some((value) => value.length >= 12 && isRandom(value.trim())),
  }),
  detectorOf("cookie", /=(?<=\w[_.-]session=)(?<secret>[\w%.+/-]{40,}=*)/i, { accepts: isRandom }),
  detectorOf("token in a URL", /\.office\.com\/webhook\w{0,2}\/(?<secret>[\w@/-]{60,})/, { accepts: isRandom }),
  detectorOf(
    "password",
    /\s(?:-u|--user)[ =]["']?(?![\d$])[\w.@-]{1,64}(?::|,(?<=\blftp .{1,100}))(?<secret>[^\s"'`]{6,})/,
    {
      accepts: isFilledIn,
    },
  ),
  detectorOf(
    "password",
    /\b(?:(?:mysql\w{0,5}|mariadb|sshpass|login|mongo\w{0,7}|sqlcmd|bcp|cqlsh|mosquitto_\w{3}|ipmitool|unzip|zip|7z)\b[^\n]{0,120}? -p|redis-cli\b[^\n]{0,120}? -a|ldap\w{3,6}\b[^\n]{0,120}? -w) ?["']?(?<secret>[^\s"'`]{6,})/i,
    { accepts: isRandom },
  ),
  detectorOf(
    "password",
    /\b(?:echo|printf)(?: -n| ["']?%s["']?)? ["']?(?:\w{1,32}:)?(?<secret>[^\s"'`|]{8,512})["']? ?\|(?! ?(?:grep|rg|sed|awk|jq) )[^\n|]{0,120}?(?:password|passwd|passphrase|secret|token|login|sudo -S)/,
    { accepts: (value) => mayBePassword(value) || looksRandom(value) },
  ),
  detectorOf(
    "password",
    /(?:net user \S{1,64} |htpasswd -\w{0,3}b\w{0,3} (?:\S{1,128} ){1,2}| -U ["']?[\w\\/.-]{1,64}%)["']?(?<secret>[^\s"'`]{8,128})(?= \/|["'`]|\r?$)/m,
    { accepts: mayBePassword },
  ),
  detectorOf(
    "passphrase",
    /\bpass(?:phrase|word) (?:is|was) ["“](?<secret>[a-z]{3,16}(?:[ -][a-z]{3,16}){3,11})["”]/i,
    {
      accepts: (words) => isFilledIn(words) && !/\b(?:not|too|the|be|for)\b/i.test(words),
    },
  ),
  detectorOf(
    "access code",
    / (?<secret>\d{4,8})\b(?<=\b(?:PIN|OTP|passcode|(?:2FA|MFA|verification|one-time) code)(?: is| was|:) \d+)/,
    { accepts: isFilledIn },
  ),
  detectorOf("token in a URL", /[?&](?:code|ticket|jwt|otp)=(?<secret>[\w%.~-]{20,})(?<!\.)/, { accepts: looksRandom }),
  // The body of a private key, without the lines around it.
  detectorOf(
    "private key",
    /(?:MII[A-Za-z\d+/]{3}IBA(?:DAN|AK)|b3BlbnNzaC1rZXktdjE|MHcCAQEEI)[A-Za-z\d+/]{24,}(?:(?:\r?\n|\\n)[A-Za-z\d+/]{16,}){0,128}(?:\r?\n[A-Za-z\d+/]{1,15}(?==))?={0,2}/,
    { accepts: isRandom },
  ),
  // Services whose address is the key.
  detectorOf(
    "token in a URL",
    /(?:infura\.io|alchemy(?:api)?\.(?:com|io)|quiknode\.pro|hc-ping\.com|hooks\.zapier\.com|ifttt\.com)\/(?:\w{1,12}\/){0,5}(?<secret>[\w-]{20,})/,
    { accepts: isRandom },
  ),
  detectorOf(
    "access code",
    /(?:recovery|backup|activation|licen[cs]e|product) (?:code|key)s?(?:(?: \w{2,9}){0,3}?(?::| is| are| was| were))?[\s*`"']{1,8}(?<secret>[a-z\d]{4,8}(?:(?:-|,? (?=\w{0,7}\d)|(?:,? and |,? |\r?\n)(?=\w{4,8}-\w{4,8}\b(?!-)))[a-z\d]{4,8}){1,24})\b/i,
    { accepts: (code) => isFilledIn(code) && /\d|[^aeiouy -]{5}/i.test(code) },
  ),
  detectorOf(
    "passphrase",
    /(?:mnemonic|(?:seed|recovery)[ _]phrase)["']?(?: ?[:=]| is) ?["'`]?(?<secret>[a-z]{3,8}(?: [a-z]{3,8}){11,23})\b/i,
    { accepts: (words) => isFilledIn(words) && !/\b(?:the|and)\b/.test(words) },
  ),
  // Connection strings without a scheme: Go's, Oracle's, and a line of .pgpass.
  detectorOf("password", /@(?:tcp|unix)\((?<=\w:(?<secret>[^\s:"'`]{6,128})@\w{3,4}\()/, { accepts: isFilledIn }),
  detectorOf("password", /@(?<=(?:\b(?:sqlplus|expdp|impdp|rman) |:thin:)\w{1,32}\/(?<secret>[^\s/"'`]{6,128})@)/, {
    accepts: isFilledIn,
  }),
  detectorOf("password", /:(?:[56]43\d|\*):[\w*-]{1,64}:[\w.-]{1,64}:(?<secret>[^\s`]{6,})/, { accepts: isRandom }),
  detectorOf(
    "password",
    /(?:auth|credentials?|creds|userpwd|login)["']? ?[=:] ?["']?[\w.@-]{1,64}:(?<secret>[^\s"'`]{8,128})(?<![.,;)])/i,
    { accepts: mayBePassword },
  ),
  detectorOf("AWS secret key", /\bA[KS]IA[A-Z\d]{16}\b[\s\S]{1,80}?(?<![\w+/])(?<secret>[A-Za-z\d+/]{40})(?![\w+/])/, {
    accepts: looksRandom,
  }),
  detectorOf("password", /\b(?:IDENTIFIED BY|PASSWORD) '(?<secret>[^'\n]{4,256})'/i, { accepts: isFilledIn }),
  detectorOf(
    "secret value",
    /(?:PASSWORD|SECRET|TOKEN|_KEY)(?<=\bname["']?: ["']?\w{1,72})["']?,?\s{1,64}["']?value["']?: ["']?(?<secret>[^\s"']{6,})/,
    { accepts: isFilledIn },
  ),
];
