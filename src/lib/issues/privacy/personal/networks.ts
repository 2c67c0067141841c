import ipaddr from "ipaddr.js";
import type { Acceptance } from "@/lib/platform/credentials/credential";
import { isExampleHost } from "@/lib/platform/personal-data/public-hosts";
import { ruleFor } from "@/lib/platform/personal-data/rule";
import { isSomeone } from "@/lib/platform/personal-data/stock";

const address = ruleFor("address", "IP address");
const host = ruleFor("host", "internal host name");

/** Public resolvers, and whole private ranges. */
const WELL_KNOWN =
  /^(?:8\.8\.[48]\.[48]|9\.9\.9\.9|1\.[01]\.[01]\.1|(?:10\.0|172\.16|192\.168)\.0\.0|169\.254\.169\.254|2001:4860:|2606:4700:)/;
const OF_A_VERSION =
  /(?:\b(?:versions?|ver|release|build|kernel|firmware|driver|sdk|assembly|(?:up|down)(?:grad|dat)(?:ed?|ing)(?: from(?: [\d.]{7,15} to)?| to)?)\b(?:["':=*` ]| is| was){0,6}|[A-Za-z]\/|==|[\^~§])$/i;
const OF_AN_ADDRESS =
  /(?:\b(?:ip|ipv4|addr|address|host|server|inet|peer|client|proxy|gateway|ping|ssh|connect\w{0,4} (?:to|from)|E[A-Z]{6,12})\b[^\n]{0,12}|:\/\/)$/i;

const identifiesNetwork: Acceptance = (written, { before = "", port }) => {
  if (!ipaddr.IPv4.isValidFourPartDecimal(written) || WELL_KNOWN.test(written)) return false;
  if (OF_A_VERSION.test(before) && !port) return false;
  const parsed = ipaddr.IPv4.parse(written);
  if (parsed.range() !== "unicast") return ["private", "carrierGradeNat", "linkLocal"].includes(parsed.range());
  // A public address looks like a four-part version, whose numbers are mostly small and often zero.
  const [major = 0, minor = 0] = parsed.octets;
  const isVersionLike = minor === 0 || (major < 30 && minor < 30);
  return !isVersionLike || port !== undefined || OF_AN_ADDRESS.test(before);
};

const identifiesNetwork6 = (written: string) =>
  ipaddr.IPv6.isValid(written) &&
  /\d/.test(written) &&
  !/^\w+::1?$/.test(written) &&
  !WELL_KNOWN.test(written) &&
  /^(?:[23][\da-f]{3}|f[cde][\da-f]{2}):/i.test(written) &&
  ipaddr.IPv6.parse(written).range() !== "reserved";

const LABEL = String.raw`[a-z\d][\w-]{0,62}`;
const hostUnder = (suffixes: string) =>
  new RegExp(
    String.raw`\.(?:${suffixes})(?![\w(-]|\.\w)(?<=(?<before>[^\n]{0,24}?)(?<![\w.-])(?<secret>(?:${LABEL}\.){1,10}[a-z]{2,12}))(?<port>:\d)?`,
    "i",
  );

const SAME_EVERYWHERE =
  /\.(?:docker|google|containers|lima)\.internal$|^(?:kubernetes\.default\.)?(?:svc\.)?cluster\.local$|\.example\./i;
const CODE = /^(?:this|self|options|props|config|module|window|exports|ctx|req|res|com|org|java|jdk|sun|kotlin)\./;
const isInternalHost = (name: string) => !SAME_EVERYWHERE.test(name) && !CODE.test(name) && !isExampleHost(name);

/** These suffixes also end the names of files and properties, so the name must be used as a host's, or look like one. */
const FILE_STEM =
  /(?:^|[._-])(?:env|settings|config|conf|compose|claude|agents|rc|vars|values|dockerfile|makefile|gemfile|\w*rc)[._-]/i;
const isUsedAsHost: Acceptance = (name, { before = "", port }) => {
  if (!isInternalHost(name) || /^threading\.|^(?:storage|browser|chrome)\./.test(name)) return false;
  if (port || /(?::\/\/|@)$/.test(before)) return true;
  if (FILE_STEM.test(name) || /[/\\*]$/.test(before) || !isSomeone(name)) return false;
  return (
    (/\.local$/i.test(name) && !before.endsWith("`")) ||
    /[\d-]|\.svc\./.test(name) ||
    /\b(?:host\w{0,4}|server|machine|ssh|ping|on|at|reach|resolve|ENOTFOUND)\W{1,3}$/i.test(before)
  );
};

export const ADDRESS_DETECTORS = [
  address(
    /(?<![A-Za-z\d.])(?=\d{1,3}\.\d{1,3}\.\d{1,3}\.\d)(?<=(?<before>[^\n]{0,32}))(?<secret>\d{1,3}(?:\.\d{1,3}){3})(?!\w|\.\d)(?<port>:\d)?/,
    identifiesNetwork,
  ),
  address(/(?<![\w:.])[\da-f]{4}(?::[\da-f]{0,4}){1,6}:[\da-f]{1,4}(?!\w|:\w)/i, identifiesNetwork6),
  ruleFor("address", "hardware address")(
    /(?<![\w-]|[\da-f]{2}:)[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2}){4}(?![\w-]|:\w)/i,
    (mac) => !/^(?:(?:00|ff).){5}|^aa.bb.cc|^00.11.22|^00.00.5e/i.test(mac) && !/^\d\d(?:-\d\d){5}$/.test(mac),
  ),
  ruleFor("address", "hardware address")(
    /\.[\da-f]{4}\.[\da-f]{4}(?![\w-]|\.\w)(?<=(?<![\w.-])(?<secret>[\da-f]{4}.{10}))/,
    (mac) => /[a-f]/.test(mac) && /\d/.test(mac),
  ),
];

export const HOST_DETECTORS = [
  host(
    hostUnder(
      String.raw`internal|corp|lan|intranet|intra|localdomain|home\.arpa|ts\.net|consul|(?:nip|sslip|ngrok)\.io|ngrok(?:-free)?\.(?:app|dev)|trycloudflare\.com|duckdns\.org|(?:rds|cache|elb)\.amazonaws\.com`,
    ),
    isInternalHost,
  ),
  host(
    hostUnder(
      String.raw`(?:internal|corp|intranet|intra|lan|vpn|int)(?:\.[\w-]{1,63}){1,3}\.(?:com|net|org|io|dev|co|cloud|ai|app|de|uk|fr|cn|jp)`,
    ),
    isInternalHost,
  ),
  host(hostUnder("local|home|private|priv|office|svc"), isUsedAsHost),
];
