// Stands in for GitHub's API on loopback. Each request and reply is checked against GitHub's description.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { LEAST, operationOf } from "./github-description";

interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** What goes wrong with one creation. With `creates`, the issue is made first. */
export interface Mishap extends Partial<Reply> {
  creates?: boolean;
  /** The connection is reset, the body is cut off, or no answer ever comes. */
  ends?: "reset" | "cut" | "never";
}

const errorOf = (message: string) => ({ message, documentation_url: "https://example.com/docs" });

export async function startGitHub() {
  const logins = new Map<string, string>();
  const github = {
    url: "",
    env: {},
    /** Everything that it was sent. */
    requests: [] as { route: string; url: string; body: string }[],
    issues: [] as {
      repository: string;
      number: number;
      title: string;
      body: string;
      login: string;
      state: string;
      isListed: boolean;
    }[],
    /** For the next creations, in order. */
    mishaps: [] as Mishap[],
    /** By `owner/name`, where a repository differs from an ordinary one. */
    repositories: new Map<string, object>(),
    /** Whether a new issue is missing from the list, as it can be for minutes. */
    lags: false,
    /** Departures from the description. A test ends by expecting none. */
    faults: [] as string[],
    tokenFor(login: string) {
      const token = `ghp_${randomBytes(18).toString("hex")}`;
      logins.set(`Bearer ${token}`, login);
      return token;
    },
    add(repository: string, title: string, body = "", login = "someone") {
      const number = github.issues.length + 1;
      github.issues.push({ repository, number, title, body, login, state: "open", isListed: !github.lags });
      return github.issues.at(-1);
    },
    issuesIn: (repository: string) => github.issues.filter((issue) => issue.repository === repository),
    stop: () => server.close().closeAllConnections(),
  };

  const present = ({ repository, number, title, body, login, state }, schema = "issue") => ({
    ...LEAST[schema],
    ...{ number, title, body, state, html_url: `${github.url}/${repository}/issues/${number}` },
    user: { ...LEAST["simple-user"], login },
  });

  const ROUTES: Record<string, (request) => Reply & Mishap> = {
    "GET /user": ({ login }) => ({ status: 200, body: { ...LEAST["private-user"], login } }),
    "GET /search/issues"({ query: { q } }) {
      const words = q.replace(/\S+:\S+ /g, "").split(" OR ");
      const items = github
        .issuesIn(/repo:(\S+)/.exec(q)[1])
        .filter(({ title }) => words.some((word) => title.toLowerCase().includes(word)))
        .map((issue) => present(issue, "issue-search-result-item"));
      return {
        status: 200,
        body: { total_count: items.length, incomplete_results: false, search_type: "lexical", items },
      };
    },
    "GET /repos/{owner}/{repo}": ({ repository }) => ({
      status: 200,
      body: {
        ...LEAST["full-repository"],
        full_name: repository,
        has_issues: true,
        ...github.repositories.get(repository),
      },
    }),
    "GET /repos/{owner}/{repo}/issues"({ repository, query: { creator, state = "open", per_page = 30, page = 1 } }) {
      const all = github
        .issuesIn(repository)
        .filter((issue) => issue.isListed && issue.login === creator && [issue.state, "all"].includes(state))
        .reverse();
      const link = all.length > page * per_page ? `<${github.url}/next>; rel="next"` : "";
      const body = all.slice((page - 1) * per_page, page * per_page).map((issue) => present(issue));
      return { status: 200, body, headers: { link } };
    },
    "GET /repos/{owner}/{repo}/issues/{issue_number}"({ repository, number }) {
      const issue = github.issuesIn(repository).find((each) => each.number === Number(number));
      return issue ? { status: 200, body: present(issue) } : { status: 404, body: errorOf("Not Found") };
    },
    "POST /repos/{owner}/{repo}/issues"({ repository, login, body: { title, body } }) {
      if (!login) return { status: 401, body: errorOf("Requires authentication") };
      if (title.length > 256 || body.length > 65_536) return { status: 422, body: errorOf("Validation Failed") };
      const { creates, ...mishap } = github.mishaps.shift() ?? { creates: true };
      const made = creates && present(github.add(repository, title, body, login));
      return { status: 201, body: made && !mishap.status ? made : errorOf("It went wrong"), ...mishap };
    },
  };
  const routes = Object.entries(ROUTES).map(([route, answer]) => {
    const pattern = route
      .replace("{owner}/{repo}", "(?<repository>[^/]+/[^/]+)")
      .replace("{issue_number}", "(?<number>\\d+)");
    return { route, answer, pattern: new RegExp(`^${pattern}$`), ...operationOf(route) };
  });

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, github.url);
    const line = `${request.method} ${pathname}`;
    const sent = await text(request);
    const found = routes.find(({ pattern }) => pattern.test(line));
    github.requests.push({ route: found?.route ?? line, url: decodeURIComponent(request.url), body: sent });
    if (!found) return response.writeHead(404).end(`${github.faults.push(`There is no ${line}`)}`);

    const { authorization, "user-agent": agent, "x-github-api-version": version } = request.headers;
    const given = { query: Object.fromEntries(searchParams), body: sent ? JSON.parse(sent) : undefined };
    github.faults.push(...found.faultsOfRequest(given.query, given.body));
    if (!agent || !version) github.faults.push(`${line} lacks a user agent or an API version`);
    const login = logins.get(authorization);
    const { status, body, headers, ends }: Mishap =
      authorization && !login
        ? { status: 401, body: errorOf("Bad credentials") }
        : found.answer({ ...given, ...found.pattern.exec(line).groups, login });
    if (ends === "never") return;
    if (ends === "reset") return request.socket.resetAndDestroy();
    github.faults.push(...found.faultsOfReply(status, body));
    const json = JSON.stringify(body);
    response.writeHead(status, {
      connection: "close",
      "content-type": "application/json",
      "content-length": Buffer.byteLength(json),
      ...headers,
    });
    if (ends === "cut") response.write(json.slice(0, 20), () => request.socket.end());
    else response.end(json);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  github.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  github.env = { COUNTERSIGN_GITHUB_API_URL: github.url };
  return github;
}

export type GitHubStandIn = Awaited<ReturnType<typeof startGitHub>>;
