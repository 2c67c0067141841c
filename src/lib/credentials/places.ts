import { type Detector, detectorOf } from "./credential";
import { isPlaceholder, looksGenerated } from "./placeholders";

const isFilledIn = (value: string) => !isPlaceholder(value);
const isRandom = (value: string) => isFilledIn(value) && looksGenerated(value);

/** Credentials with no format of their own, known by where they stand. */
export const PLACE_DETECTORS: Detector[] = [
  detectorOf("password in a URL", /:\/\/(?<user>[^\s:/"'`]{0,128}):(?!\d{1,5}[/?#])(?<secret>[^\s/"'`]{1,256})@[\w[]/, {
    accepts: (password, { user }) => isFilledIn(password) && password !== user && password !== "x-oauth-basic",
  }),
  detectorOf("token in a URL", /:\/\/(?<secret>[\w-]{20,256})(?::(?:x-oauth-basic)?)?@\w/, { accepts: isRandom }),
  detectorOf(
    "authorization value",
    /authorization\\?["'`]?\]?[ \t]{0,8}[:=,][ \t]{0,8}\\?["'`]?(?:[a-z-]{3,12} {1,8})?(?<secret>[\w.~+/-]{8,}=*)/i,
    { accepts: (value) => isFilledIn(value) && (looksGenerated(value) || /=$|^[a-z]{24}/i.test(value)) },
  ),
  detectorOf("bearer token", /\bbearer {1,8}(?<secret>[\w.~+/-]{16,}=*)/i, { accepts: isRandom }),
  detectorOf("cookie", /\bcookie["']?: {0,8}["']?(?<secret>[\w.-]{1,64}=[^\n"'`]{12,})/i, {
    accepts: (cookies) => cookies.split(/[;=]/).some((value) => value.length >= 12 && isRandom(value.trim())),
  }),
  detectorOf("password", /\s(?:-u|--user)[ =]["']?(?![\d$])[\w.@-]{1,64}:(?<secret>[^\s"'`]{6,})/, {
    accepts: isFilledIn,
  }),
  detectorOf(
    "password",
    /\b(?:mysql|mariadb|mysqldump|sshpass|login)\b[^\n]{0,120}? -p ?["']?(?<secret>[^\s"'`]{6,})/,
    {
      accepts: isRandom,
    },
  ),
  detectorOf("password", /\bredis-cli\b[^\n]{0,120}? -a ["']?(?<secret>[^\s"'`]{6,})/, { accepts: isRandom }),
  detectorOf(
    "password",
    /\bpassword(?:(?: (?:for|of|on)(?: [\w-]{1,24}){1,4})? (?:is|was)(?: now| still| set to)?:? |\**[ ]{1,24}\| {1,8}| (?=["'`]))["'`]?(?<secret>[!#-&(-_a-{}~]{8,128})(?<![.,;)])/i,
    {
      accepts: (value) =>
        isRandom(value) && !/[/(=]|^(?:[a-z]+-?\d{1,3}|\d+-[a-z]+)(?:-[a-z]+)?$|^\w+\.[a-z]+$/.test(value),
    },
  ),
  detectorOf("password", /\blogin\s{1,8}\S{1,64}\s{1,8}password {1,8}(?<secret>\S{6,})/, { accepts: isRandom }),
  detectorOf("password", /\b(?:IDENTIFIED BY|PASSWORD) '(?<secret>[^'\n]{4,256})'/i, { accepts: isFilledIn }),
  detectorOf(
    "secret value",
    /\b(?:password|passphrase|secret|token|(?:api|access|secret) key)(?: (?:is|was)(?: now| still| set to)?:?|(?<=key):)? ["'`]?(?<secret>[!#-&(-_a-~]{8,256})/i,
    {
      accepts: (value) =>
        isRandom(value) && /[a-z]\d{1,4}[a-z]|[A-Z].*\d[!@#$%]/i.test(value) && !/[/(=]|\.\w/.test(value),
    },
  ),
  detectorOf(
    "secret value",
    /\bname["']?: ["']?\w{0,64}(?:PASSWORD|SECRET|TOKEN|_KEY)["']?,?\s{1,64}["']?value["']?: ["']?(?<secret>[^\s"']{6,})/,
    { accepts: isFilledIn },
  ),
];
