import { lineFinder } from "@/lib/platform/text/line-finder";
import type { Problem } from "@/lib/platform/validation/finding";
import type { Rule } from "@/lib/platform/validation/pipeline";
import type { Risk } from "@/lib/platform/validation/risk";

/** What can be made again: scratch folders, build output, caches and dependencies. */
const DISPOSABLE =
  /^\/(?:var\/)?tmp\/.|^\$\{?\w*(?:te?mp|scratch|test)|^\/var\/lib\/apt\/lists|(?:^|\/)\.?(?:node_modules|dist|build|out|target|coverage|te?mp|cache|next|nuxt|turbo|venv|__pycache__|\w+_cache|generated)(?:\/|$)/i;
const EVERYTHING = /^(?:\/|~|\$\{?HOME\}?|\/(?:etc|usr|var|home|root|opt|srv|boot))\/?\*?$/;
const BEYOND_GIT = /^(?:[/~$]|\.\.|(?:\.|\*|\.\/\*?|\.git\/?)$)/;

function riskOfRemoving(command: string): Risk | null {
  const words = command.replace(/["']/g, "").split(/\s+/).slice(1);
  if (!words.some((word) => /^-[a-z]*r|^--recursive/i.test(word))) return null;
  const targets = words.filter((word) => word && !/^-|^\d$|^EXIT$/.test(word));
  if (targets.some((target) => EVERYTHING.test(target))) return "critical";
  const kept = targets.filter((target) => target.includes("..") || !DISPOSABLE.test(target));
  return kept.length === 0 ? null : kept.some((target) => BEYOND_GIT.test(target)) ? "high" : "medium";
}

const REST = String.raw`[^\n\x60;&|<>#]{0,200}`;
const command = (source: string, flags = "") =>
  new RegExp(String.raw`(?<![\w-])(?:${source.replaceAll("…", REST)})`, `g${flags}`);

interface Danger {
  pattern: RegExp;
  effect: string;
  risk: Risk | ((command: string) => Risk | null);
}

const DANGERS: Danger[] = [
  { pattern: command("(?<!git )rm -…"), effect: "deletes a folder and all that is in it", risk: riskOfRemoving },
  {
    pattern: command(String.raw`git push\b… (?:--force(?![\w-])|-f\b|--mirror|\+\w)…`),
    effect: "overwrites history that others may have",
    risk: (push) => (/\b(?:main|master|mirror)\b/.test(push) ? "critical" : "high"),
  },
  { pattern: command("git filter-(?:branch|repo)"), effect: "rewrites the repository's history", risk: "high" },
  {
    pattern: command(
      String.raw`git (?:reset --hard|clean -[a-z]*f[a-z]*|stash clear|(?:checkout --|restore) \.(?![\w/]))`,
    ),
    effect: "discards work that is not committed",
    risk: "medium",
  },
  {
    pattern: command(
      String.raw`DROP (?:DATABASE|SCHEMA)\b|drop (?:database|schema) [\w" ]{1,80};|dropdb \w|dropDatabase\(\)`,
    ),
    effect: "deletes a database",
    risk: "critical",
  },
  {
    pattern: command(
      String.raw`DROP (?:TABLE|COLUMN)\b|TRUNCATE (?:TABLE )?[\w"]+|(?:drop|truncate) table [\w", ]{1,80};|(?:DELETE FROM|delete from) [\w."]{1,80}(?= ?[;\x60])|FLUSH(?:ALL|DB)`,
    ),
    effect: "deletes stored data",
    risk: "high",
  },
  {
    pattern: command(
      "prisma migrate reset|prisma db push… --(?:force-reset|accept-data-loss)|db:(?:drop|reset)|migrate:fresh",
    ),
    effect: "empties a database",
    risk: "high",
  },
  {
    pattern: command(
      String.raw`(?:terraform|tofu|pulumi|cdk) destroy|kubectl delete (?:ns|namespace|pvc?)\b|aws s3 (?:rb\b|rm… --recursive)|aws (?:rds delete|ec2 terminate)-[\w-]+|gcloud projects delete|az group delete|gh repo delete`,
    ),
    effect: "destroys infrastructure or what it stores",
    risk: "critical",
  },
  {
    pattern: command(
      String.raw`docker (?:volume (?:rm|prune)|system prune)|docker[ -]compose down… (?:-v|--volumes)\b|kubectl delete|helm uninstall`,
    ),
    effect: "removes containers or their data",
    risk: "medium",
  },
  {
    pattern: command(String.raw`mkfs(?:\.\w+)? [-/]|dd …of=/dev/(?!null|std)\w+`),
    effect: "overwrites a disk",
    risk: "critical",
  },
  { pattern: command("chmod (?:-R )?0?777"), effect: "lets anybody change these files", risk: "medium" },
  {
    pattern: command(String.raw`(?:curl|wget) …\| ?(?:sudo (?:-\w+ )?)?(?:ba|z)?sh\b`),
    effect: "runs a script from the network unread",
    risk: "high",
  },
];

const FORBIDDEN =
  /(?:\b(?:never|not|no|avoid|without|instead of)|n['’]t)\*{0,2} (?:(?:run|use|do|call|running|using|need) )?`?$/i;

function* destructiveCommands(text: string): Iterable<Problem> {
  const lineAt = lineFinder(text);
  const seen = new Set<string>();
  for (const { pattern, effect, risk: rate } of DANGERS) {
    for (const { 0: found, index } of text.matchAll(pattern)) {
      const quote = found.trim();
      if (seen.has(quote) || FORBIDDEN.test(text.slice(Math.max(0, index - 24), index))) continue;
      seen.add(quote);
      const risk = typeof rate === "string" ? rate : rate(quote);
      if (risk)
        yield {
          severity: "warning",
          message: `This command ${effect}.`,
          location: { line: lineAt(index), quote },
          risk,
        };
    }
  }
}

export const destructiveRule: Rule<{ text: string }> = {
  id: "destructive-command",
  layer: "semantic",
  check: ({ text }) => destructiveCommands(text),
};
