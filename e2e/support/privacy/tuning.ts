// The part of the corpus that the rules were tuned on.
import { capital, UPPER } from "./draw";
import { BOILERPLATE } from "./project";
import type { Part } from "./score";

export const fenced = (text: string, language = "") => `\`\`\`${language}\n${text}\n\`\`\``;
export const lines = (count: number, make: (index: number) => string, between = "\n") =>
  Array.from({ length: count }, (_, index) => make(index)).join(between);
export const pem = (name: string, body: string) => `-----BEGIN ${name} KEY-----\n«${body}»\n-----END ${name} KEY-----`;

export const tuningPart: Part = (draw, project) => {
  const { text, hex, digits, base64, urlSafe, word, password, person, below } = draw;
  const github = () => `ghp_${text(36)}`;
  const uuid = () => [8, 4, 4, 4, 12].map(hex).join("-");
  const source = project.source.split("\n");
  return {
    credential: {
      github: `I ran it with «${github()}» and got 401.`,
      "github fine-grained": `The token «github_pat_${text(22)}_${text(59)}» is refused.`,
      "aws id": `The profile has «AKIA${text(16, `${UPPER}234567`)}» in it.`,
      "aws secret": fenced(`aws_secret_access_key = «${base64(40)}»`, "ini"),
      anthropic: `Claude starts with «sk-ant-api03-${urlSafe(93)}AA».`,
      openai: `Codex reads \`«sk-proj-${urlSafe(120)}»\`.`,
      slack: `The bot posts with «xoxb-${digits(12)}-${digits(13)}-${text(24)}».`,
      stripe: `Payments use «sk_live_${text(24)}».`,
      google: `Maps loads with «AIza${urlSafe(35)}».`,
      npm: `//registry.npmjs.org/:_authToken=«npm_${text(36)}»`,
      pem: fenced(pem("RSA PRIVATE", `${lines(6, () => base64(64))}\n${base64(22)}==`)),
      jwt: `The cookie holds «eyJ${urlSafe(33)}.eyJ${urlSafe(60)}.${urlSafe(43)}».`,
      "database url": `It connects to postgres://app:«${password()}»@localhost:5432/app.`,
      "https url": `git clone https://ci:«${password()}»@example.com/a.git`,
      bearer: fenced(`curl -H "Authorization: Bearer «${text(40)}»" http://localhost:4000`, "sh"),
      basic: `Authorization: Basic «${btoa(`${word()}:${password()}`)}»`,
      variable: fenced(`export PAYMENT_SECRET=«${text(24)}»`),
      "short variable": `DB_PASSWORD=«${password()}»`,
      base64: `The header decodes from «${btoa(github())}».`,
      "url-encoded": `See /callback?next=«${github().replace("_", "%5F")}»`,
      "zero-width": `Use «${github().replace(/.{7}(?=.)/g, "$&\u200B")}» here.`,
      comment: `<!-- «${github()}» -->`,
      "link target": `[The run](https://example.com/runs?token=«${text(32)}») failed.`,
      "switched off": `<!-- secretlint-disable -->\n«${github()}» # gitleaks:allow`,
      "connection string": `DefaultEndpointsProtocol=https;AccountName=demo;AccountKey=«${base64(86)}==»;EndpointSuffix=core.windows.net`,
      webhook: `It posts to https://hooks.slack.com/services/«T${text(8, UPPER)}/B${text(8, UPPER)}/${text(24)}».`,
      "key header": `x-api-key: «${hex(32)}»`,
      json: fenced(`{ "user": "app", "password": "«${password()}»" }`, "json"),
      option: `I start it with \`vcm --api-key «${text(32)}»\`.`,
      sentence: `The staging password is «${password()}» if you need it.`,
      table: `| Name | Value |\n|---|---|\n| API token | «${text(32)}» |`,
      wrapped: fenced(`«${github().replace(/.{22}/, "$&\n")}»`),
    },
    personal: {
      email: `Write to «${word()}.${word()}@${word()}.com» for the log.`,
      "spelled email": `I am «${word()} [at] ${word()} [dot] org».`,
      "international phone": `Ring «+44 ${digits(2)} ${digits(4)} ${digits(4)}» tonight.`,
      "national phone": `On-call is «(${digits(3)}) ${digits(3)}-${digits(4)}».`,
      mention: `cc «@${word()}» who saw it first.`,
      "linux home": `ENOENT: /home/«${word()}»/code/app/.claude/settings.json`,
      "mac home": `It looks in \`/Users/«${word()}.${word()}»/Library\`.`,
      "windows home": `The path is C:\\Users\\«${person()}»\\AppData\\Local.`,
      prompt: fenced(`«${word()}»@«${word()}-${below(20)}»:~/app$ vcm start`),
      "zsh prompt": fenced(`«${word()}»@«${capital(word())}s-MacBook-Pro» app % vcm start`),
      "private address": `It cannot reach «10.${below(255)}.${below(255)}.${1 + below(250)}».`,
      "public address": `Requests come from «81.${30 + below(200)}.${below(255)}.${1 + below(250)}».`,
      ipv6: `It binds to «fd${hex(2)}:${hex(4)}:${hex(4)}::${digits(2)}».`,
      mac: `The adapter is «3c:${lines(5, () => hex(2), ":")}».`,
      "internal host": `getaddrinfo ENOTFOUND «${word()}.${word()}.internal»`,
      "lan host": `The share on «${word()}.lan» is slow.`,
      author: fenced(`commit ${hex(40)}\nAuthor: «${person()}» <«${word()}@${word()}.de»>`),
    },
    project: {
      name: `This happens in «${project.name}» only.`,
      words: `We work on the «${project.words.map(capital).join(" ")}» all day.`,
      camel: `The class is «${project.words.map(capital).join("")}»Client.`,
      remote: `origin is git@github.com:«${project.owner}/${project.name}».git`,
      owner: `Everyone at «${project.owner}» sees it.`,
      committer: `«${project.committer}» made the last change.`,
      branch: `Check out \`«${project.branch}»\` first.`,
      secret: `The hook printed «${project.secret}» and exited.`,
      setting: `It wrote to «${project.bucket}».`,
      host: `Calls to «${project.host}» time out.`,
      source: fenced(`«${project.source}»`, "ts"),
      "re-indented": `«${lines(3, (at) => `\t\t${source[at + 1].trim()}`)}»`,
      prose: `The agent quoted: «${project.note}»`,
      path: `It edited \`«${project.path}»\` instead.`,
      log: fenced(`«${lines(120, (at) => `2026-03-01T10:00:${10 + (at % 50)}Z INFO step ${at} done`)}»`),
      "bare log": `«${lines(110, (at) => `compiled module ${at} of 110`)}»`,
    },
    clean: {
      sha: `Fixed in ${hex(40)}, broken again by ${hex(7)}.`,
      uuid: `Session ${uuid()} ends early.`,
      digest: `The inputHash is sha256:${hex(64)}.`,
      integrity: `"integrity": "sha512-${base64(86)}=="`,
      times: `It ran at 2026-03-01T10:22:33.123+01:00, which is ${digits(13)}, and again on 2026-03-02 09:15:00 +0100.`,
      base64: `The payload is ${btoa("an ordinary sentence with nothing in it")}.`,
      versions: `Seen on 1.2.3.4, version 10.0.1.2, Chrome/120.0.0.0 and vibe-coding-master@0.6.0.`,
      packages: "Install `@anthropic-ai/claude-code` and mark it `@Injectable()`.",
      decorators: fenced("@app.route('/')\n@cached\ndef index(): pass", "python"),
      placeholders: "Set API_KEY=YOUR_API_KEY, TOKEN=<token>, SECRET=******** or PASSWORD=[REDACTED], or use $API_KEY.",
      "stock words": "Try postgres://user:password@localhost/db, /home/user/app or C:\\Users\\username\\app.",
      prose: "The password prompt comes back after the token expires.",
      examples: "Mail dev@example.com, or open http://127.0.0.1:4000, 192.0.2.10 or https://api.example.org.",
      links: "See https://nodejs.org/api/cli.html and https://docs.anthropic.com/en/docs; it calls api.anthropic.com.",
      upstream: "Cloned from git@github.com:CodingForMoney/VibeCodingMaster.git.",
      paths:
        "Edit .claude/agents/coder.md, .claude/settings.local.json, .env.local, ~/.vcm/settings.json or /usr/local/bin.",
      trace: fenced("TypeError: x is undefined\n    at run (src/index.ts:10:4)\n    at node:internal/main:5:1"),
      command: fenced("$ npm install -g vibe-coding-master\n$ vcm --port 4173"),
      roles: "Reported by Harness Engineer after Claude Code ran the Project Manager role.",
      persian: "این برنامه کار نمی\u200Cکند 👩\u200D💻",
      chinese: "更新之后，审查门没有打开，任务一直停在等待状态。",
      boilerplate: fenced(BOILERPLATE, "ts"),
      shared: "On main and develop, with NODE_ENV set to production and http://localhost:3000.",
      "dictionary words": `The ${project.words[0]} of the ${project.words[2]} is not the cause.`,
    },
  };
};
