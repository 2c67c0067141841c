import { isCoined, isEnglish } from "./dictionary";
import { setOf, wordsOf } from "./words";

/** Programs, their accounts and technical jargon, which no dictionary has. Also the names of samples. */
const SOFTWARE = setOf(`
  alice ansible argo async biome bitnami caddy cdrom chromium colima containerd cron cypress devcontainer dict guid uuid django elasticsearch eslint fastapi
  firefox grafana homebrew httpd hyprland intellij ipsum jaeger jammy jane jira johndoe jupyter keycloak kibana kube kubectl kubelet laravel
  localstack loki lorem macos mariadb memcached minikube minio mssql myapp mypy neovim nixos nodemon nuxt okta ollama pgbouncer podman
  prometheus pylint pytest pytorch rabbitmq repro rosetta snyk sonoma sshd sudo svelte symfony syslog systemd temurin tensorflow tmux
  traefik turborepo uvicorn ventura webkit xcode`);

const ENDING = /(?:[^aeiou]ed|ing|[ai]ble|tion|ness|less|ment|ful|ally)s?$/;
const PREFIX = /^(?:non|un|re|de|pre|mis|sub|dev|app|web|auto|multi|my|db|on|off|up|down|in|out)$/;
const MAX_WORD_LENGTH = 30;

/** Made of English words, as "nonroot" and "rollouts" are. */
function isDerived(word: string): boolean {
  for (let cut = 2; cut <= Math.min(word.length - 3, MAX_WORD_LENGTH); cut++) {
    const [first, second] = [word.slice(0, cut), word.slice(cut)];
    if ((PREFIX.test(first) || (cut > 3 && isEnglish(first))) && second.length > 3 && isEnglish(second)) return true;
  }
  return ENDING.test(word);
}

/** Has a word that is neither English nor jargon. Used where the context alone does not prove that it is a name. */
export const isUnusual = (name: string) =>
  wordsOf(name).some((word) => isCoined(word) && !SOFTWARE.has(word) && !isDerived(word));
