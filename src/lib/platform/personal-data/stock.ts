import { setOf, wordsOf } from "./words";

/** Roles, products and the words that people write in place of a name. */
const STOCK = setOf(`
  a account actions admin administrator agent agents all an anonymous anthropic any anyone api app architect assistant author bar
  bin bot box build builder chrome ci circleci claude client code coder codespace codespaces codex computer container copilot core
  cursor daemon data default demo dependabot deploy desktop dev developer dir directory docker domain ec editor engineer everyone
  example first flow foo full gate gemini git github gitlab gitpod guest handle haiku harness here home host hostname jenkins jovyan last latest laptop lead linux linuxbrew local
  localhost login machine mac maintainer maintainers manager master me member mention mentions my myhost myname myself myserver myuser name new nobody
  node none null one openai operator opus org other owner pc person postgres project public redacted remote renovate reviewer reviewers role root
  runner runneradmin security server service shared some somebody someone sonnet studio support system team terminal test tester testuser the tool translator ubuntu
  unknown user username users vagrant vcm vibe coding visual vs vscode web windows worker workspace www x xx xxx you your yourname youruser yourusername`);

/** Names nobody in particular. */
export const isStock = (name: string) =>
  wordsOf(name.replace(/Git(?:Hub|Lab)|OpenAI/g, "git")).every((word) => STOCK.has(word) || /^\d{1,2}$/.test(word));
export const isSomeone = (name: string) => !isStock(name);
