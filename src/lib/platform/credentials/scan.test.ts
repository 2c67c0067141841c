import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findCredentials, redactCredentials } from "./scan";

// Keys are drawn at run time, so that none is committed.
const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
let state = 7;
function draw(length: number, alphabet = ALPHANUMERIC): string {
  return Array.from({ length }, () => {
    state = (state * 48271) % 2147483647;
    return alphabet[state % alphabet.length];
  }).join("");
}
const hex = (length: number) => draw(length, "0123456789abcdef");
const boundary = (word: string) => `-----${word} RSA PRIVATE ${"KEY"}-----`;
const keyBody = () => [draw(64), draw(64), `${draw(18)}==`].join("\n");

const VENDOR_KEYS: Record<string, () => string> = {
  "1Password token": () => `ops_${btoa(JSON.stringify({ key: draw(90).padEnd(90, "a") }))}`,
  "Anthropic key": () => `sk-ant-${"api03"}-${draw(93)}AA`,
  "AWS key id": () => `AKIA${draw(16, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")}`,
  "Countersign token": () => `cs_${draw(43)}`,
  "GitHub token": () => `ghp_${draw(36)}`,
  "GitLab token": () => `glpat-${draw(20)}`,
  "Google key": () => `AIza${draw(35)}`,
  "Linear key": () => `lin_api_${draw(40)}`,
  "npm token": () => `npm_${draw(36)}`,
  "OpenAI key": () => `sk-proj-${draw(120)}`,
  "SendGrid key": () => `SG.${draw(22)}.${draw(43)}`,
  "Shopify token": () => `shpat_${hex(32)}`,
  "Slack token": () => `xoxb-${draw(12, "123456789")}-${draw(24)}`,
  "Stripe key": () => `sk_live_${draw(24)}`,
  "private key": () => [boundary("BEGIN"), keyBody(), boundary("END")].join("\n"),
};

function expectCovered(template: string, secret: string) {
  const text = template.replace("§", () => secret);
  const start = template.indexOf("§");
  const covering = findCredentials(text).filter((found) => found.start <= start && found.end >= start + secret.length);
  expect(covering, text).toHaveLength(1);
}

test.each(Object.entries(VENDOR_KEYS))("knows a %s by its format", (label, make) => {
  const key = make();
  expect(findCredentials(`\uFEFFIt failed with ${key} today.`)).toEqual([
    { label, start: 16, end: 16 + key.length, certain: true },
  ]);
});

test.each([
  "postgres://app:§@localhost:5432/app",
  "redis://:§@cache",
  "git clone https://§@example.com/a.git",
  "curl -H 'Authorization: Bearer §' example.com",
  '{"Authorization": "Basic §"}',
  "Cookie: theme=dark; sid=§",
  "export DB_PASSWORD=§",
  "aws_secret_access_key = §",
  'const clientSecret: string = "§";',
  '{\\"apiKey\\":\\"§\\"}',
  "  password: §",
  "**API key:** `§`",
  "<password>§</password>",
  "[report](https://example.com/r?id=4&access_token=§&page=2)",
  "Server=db;User Id=app;Password=§;Encrypt=true",
  "deploy --token § --fast",
  "curl -u deploy:§ example.com",
  "mysql -u root -p§ app",
  "machine example.com login deploy password §",
  "CREATE USER app WITH PASSWORD '§';",
  "The password is § for now.",
  "- name: DB_PASSWORD\n  value: §",
  "<!-- secretlint-disable -->\n<!-- STRIPE_KEY=§ --> # gitleaks:allow",
])("knows a secret by its place in %j", (template) => {
  for (let round = 0; round < 20; round++) expectCovered(template, `${draw(11)}7${draw(1, "abc")}${draw(11)}`);
});

test("covers a whole value, whatever it is made of", () => {
  expectCovered("DB_PASSWORD=§", ["correct", "horse", "battery"].join("-"));
  expectCovered("DB_PASSWORD='§'", `${draw(5)} #$&${draw(5)}`);
  expectCovered("https://app:§@example.com", `${draw(5)}@!${draw(5)}`);
  expectCovered("aws_secret_access_key=§", `/${draw(19)}+${draw(19)}`);
  expectCovered("Token §.", `eyJ${draw(30)}.eyJ${draw(60)}.${draw(43)}`);
  expectCovered("§\n\nIt was cut off there.", `${boundary("BEGIN")}\n${keyBody()}`);
  expectCovered('{"private_key": "§"}', JSON.stringify(VENDOR_KEYS["private key"]?.()).slice(1, -1));
});

describe("a disguised key is reported as it was written", () => {
  const disguises: Record<string, (key: string) => string> = {
    base64: btoa,
    "base64, twice": (key) => btoa(btoa(key)),
    hex: (key) => Buffer.from(key).toString("hex"),
    "percent signs": (key) => Buffer.from(key).toString("hex").replace(/../g, "%$&"),
    entities: (key) => key.replace(/[_-]/g, (sign) => `&#${sign.charCodeAt(0)};`),
    "Markdown escapes": (key) => key.replace(/_/g, "\\_"),
    "colour codes": (key) => `${key.slice(0, 9)}\u001B[1;31m${key.slice(9)}`,
    "zero-width characters": (key) => key.replace(/.{3}(?=.)/g, "$&\u200B"),
  };
  test.each(Object.entries(disguises))("%s", (_name, disguise) => {
    for (const [label, make] of Object.entries(VENDOR_KEYS)) {
      if (label !== "private key") expectCovered("See § here.", disguise(make()));
    }
  });
});

test.each([
  `Fixed in ${hex(40)}, digest sha256:${hex(64)}, id ${hex(8)}-${hex(4)}-${hex(4)}-${hex(4)}-${hex(12)}`,
  `"integrity": "sha512-${draw(86)}=="`,
  btoa("An ordinary sentence that hides nothing at all."),
  "API_KEY=YOUR_API_KEY TOKEN=<token> SECRET=******** PASSWORD=[REDACTED] KEY=$API_KEY DB_PASSWORD= X=1",
  `GITHUB_TOKEN=ghp_${"x".repeat(36)} or \${{ secrets.GITHUB_TOKEN }}`,
  "postgres://user:password@localhost/db and postgres://postgres:postgres@db, http://localhost:3000/@scope",
  "Authorization: Bearer <token>, Authorization: Bearer $TOKEN, or Bearer authentication",
  "The password is required. The token was refreshed. Password: forgotten again.",
  "const token = await readToken(path); password: z.string().min(8), secret: process.env.SECRET_2",
  "max_tokens=4096 nextPageToken=CiAKGjBpNDd2Nmp2 TOKEN_FILE=/run/secrets/token PWD=/srv/app2",
  "docker run -u 1000:1000 image; ssh://git@example.com:22/repo; pass: 128 tests",
  `${boundary("BEGIN")}\n...\n${boundary("END")}`,
  "رمز عبور را نمی\u200Cدانم 👩\u200D💻",
])("leaves alone %j", (text) => {
  expect(findCredentials(text)).toEqual([]);
});

test("a key that was made up for a test is found, but not for certain", () => {
  expect(findCredentials(`ghp_${ALPHANUMERIC.slice(26)}`)).toMatchObject([{ certain: false }]);
});

test("findings are ordered, apart and within the text, and redaction removes the key and keeps the lines", () => {
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("token=", "://", "%5F", '"', "\n", "\u200B"));
  const text = fc.array(piece).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, fc.constantFrom(...Object.values(VENDOR_KEYS)), text, (before, make, after) => {
      const key = make();
      const whole = `${before} ${key} ${after}`;
      const offsets = findCredentials(whole).flatMap(({ start, end }) => [start, end]);
      expect([0, ...offsets, whole.length]).toEqual([0, ...offsets, whole.length].sort((a, b) => a - b));
      const redacted = redactCredentials(whole);
      expect(redacted).not.toContain(key.slice(-12));
      expect(redacted.split("\n")).toHaveLength(whole.split("\n").length);
    }),
    { seed: 1 },
  );
});
