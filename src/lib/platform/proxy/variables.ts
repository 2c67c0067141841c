export type Environment = Record<string, string | undefined>;

const PROXY_VARIABLES = ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);
export const NETWORK_VARIABLES = [...PROXY_VARIABLES, "NODE_EXTRA_CA_CERTS"];

/** The variables that say how to reach a server, and which certificates to trust. */
export const networkVariablesOf = (environment: Environment): Record<string, string> =>
  Object.fromEntries(NETWORK_VARIABLES.flatMap((name) => (environment[name] ? [[name, environment[name]]] : [])));
