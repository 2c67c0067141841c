import { type Credential, type Detector, detectorOf } from "./credential";
import { isMasked, looksGenerated } from "./placeholders";

/** Formats that secretlint lacks, or knows at one exact length only. */
const VENDOR_FORMATS: Record<string, RegExp> = {
  "age key": /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  "Airtable token": /pat[A-Za-z\d]{14}\.[a-f\d]{64}/,
  "Anthropic key": /sk-ant-[a-z]{3,5}\d\d-[\w-]{24,}/,
  "Atlassian token": /ATATT3[\w=-]{60,}/,
  "Azure client secret": /[\w~.-]{3}\dQ~[\w~.-]{31,34}/,
  "Countersign token": /cs_[\w-]{43}(?![\w-])/,
  "Databricks token": /dapi[a-f\d]{32}(?:-\d)?/,
  "DigitalOcean token": /do[opr]_v1_[a-f\d]{64}/,
  "Discord bot token": /[MNO][A-Za-z\d]{23,27}\.[\w-]{6}\.[\w-]{27,}/,
  "Discord webhook": /https:\/\/discord(?:app)?\.com\/api\/webhooks\/\d{10,24}\/[\w-]{40,}/,
  "Docker token": /dckr_(?:pat|oat)_[\w-]{24,}/,
  "Doppler token": /dp\.(?:pt|st|sa|ct)\.[\w.-]{40,}/,
  "Dropbox token": /sl\.(?:u\.)?[\w-]{100,}/,
  "Figma token": /figd_[\w-]{36,}/,
  "GitHub token": /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,}/,
  "GitLab token": /gl(?:pat|dt|rt|ptt|cbt|oas|soat|agent)-[\w-]{20,}(?:\.\w{2}\.\w{9})?/,
  "Google key": /AIza[\w-]{35,}|GOCSPX-[\w-]{24,}|ya29\.[\w.-]{30,}/,
  "Grafana token": /glsa_\w{32,}|glc_[A-Za-z\d+/]{32,}={0,2}/,
  "Groq key": /gsk_[A-Za-z\d]{40,}/,
  "Hugging Face token": /hf_[A-Za-z\d]{30,}/,
  "Mailchimp key": /[a-f\d]{32}-us\d{1,2}\b/,
  "Mailgun key": /key-[a-f\d]{32}\b/,
  "Mapbox token": /sk\.eyJ[\w-]{20,512}\.[\w-]{20,}/,
  "Netlify token": /nf[pcou]_[A-Za-z\d]{36,}/,
  "New Relic key": /NRAK-[A-Z\d]{27}/,
  "Notion token": /ntn_[A-Za-z\d]{40,}/,
  "npm token": /npm_[A-Za-z\d]{36,}/,
  "OpenAI key": /sk-(?:proj|svcacct|admin|or-v1)-[\w-]{32,}|sk-[A-Za-z\d]{32,}/,
  "Perplexity key": /pplx-[A-Za-z\d]{40,}/,
  "Postman key": /PMAK-[a-f\d]{24}-[a-f\d]{34}/,
  "PyPI token": /pypi-Ag[\w-]{50,}/,
  "Replicate token": /r8_[A-Za-z\d]{37}/,
  "RubyGems key": /rubygems_[a-f\d]{48}/,
  "SendGrid key": /SG\.[\w-]{16,32}\.[\w-]{32,}/,
  "Sentry token": /sntry[su]_[\w+/=]{40,}/,
  "Slack token": /xox[a-z](?:\.xox[a-z])?-\d[\w-]{20,}|xapp-\d-[\w-]{20,}/,
  "Square token": /sq0(?:atp|csp)-[\w-]{22,}/,
  "Stripe key": /[sr]k_live_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{24,}={0,2}/,
  "Supabase key": /sbp_[a-f\d]{40}|sb_secret_[\w-]{24,}/,
  "Tailscale key": /tskey-[a-z]{3,8}-[\w-]{24,}/,
  "Telegram bot token": /(?:bot)?\d{8,10}:AA[\w-]{32,}/,
  "Terraform token": /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{50,}/,
  "Twilio key": /SK[a-f\d]{32}\b/,
  "Vault token": /hv[sbr]\.[\w-]{24,}/,
  "xAI key": /xai-[A-Za-z\d]{60,}/,
};

/** These are as often a harmless sample in a test, or have a prefix that base64 holds by chance. */
const SAMPLE_FORMATS: Record<string, RegExp> = {
  "Facebook token": /(?<![+/])EAA[A-Za-z\d]{90,}(?![\w+/=])/,
  "Google refresh token": /(?<![+/])1\/\/0[\w-]{40,}/,
  "JSON Web Token": /(?<!-)eyJ[\w-]{8,4096}\.[\w-]{2,16384}\.[\w-]{16,}(?:\.[\w-]{8,16384}){0,2}/,
  "Stripe test key": /[sr]k_test_[A-Za-z\d]{16,}/,
  "password hash": /\$(?:2[aby]\$\d\d\$[./A-Za-z\d]{53}|(?:argon2id?|[56y])\$[\w$=,+./]{40,})/,
};

const isFilledIn = (key: string) =>
  !isMasked(key) && (looksGenerated(key) || /[a-z][A-Z]{2}|[A-Z]{2}[a-z]+[A-Z]/.test(key));

// A key may follow an escaped line break, as it does in JSON.
const detectorsOf = (formats: Record<string, RegExp>, certain: boolean) =>
  Object.entries(formats).map(([label, { source }]) =>
    detectorOf(label, new RegExp(String.raw`(?<![A-Za-z\d](?<!\\[nrt]))(?:${source})`), {
      certain,
      accepts: isFilledIn,
    }),
  );

const KEY_BOUNDARY = /-----(BEGIN|END) [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
const MAX_KEY_LENGTH = 32_768;

/** A key that was cut off before its closing line is covered as far as it goes. */
export function* privateKeys(text: string): Iterable<Credential> {
  const boundaries = [...text.matchAll(KEY_BOUNDARY)];
  for (const [index, opening] of boundaries.entries()) {
    if (opening[1] !== "BEGIN") continue;
    const next = boundaries[index + 1];
    const from = opening.index + opening[0].length;
    const body = text.slice(from, Math.min(next?.index ?? text.length, from + MAX_KEY_LENGTH));
    const lines = [...body.matchAll(/[A-Za-z\d+/]{32,}={0,2}(?:(?:\s|\\[rn]){1,32}[A-Za-z\d+/]{4,31}=*$)?/gm)];
    const [first, last] = [lines[0], lines.at(-1)];
    if (!first || !last || first.index > 256 || !looksGenerated(first[0])) continue;
    const isClosed = next?.[1] === "END" && next.index === from + body.length;
    const end = isClosed ? next.index + next[0].length : from + last.index + last[0].length;
    yield { label: "private key", start: opening.index, end, certain: true };
  }
}

export const FORMAT_DETECTORS: Detector[] = [
  ...detectorsOf(VENDOR_FORMATS, true),
  ...detectorsOf(SAMPLE_FORMATS, false),
];
