// Loaded only on a server that has a provider, when somebody first uses it.
import * as client from "openid-client";
import { fetchOutside } from "@/server/platform/fetch";
import type { OidcSettings } from "@/server/platform/oidc-settings";

/** Ties the provider's response to this server's request. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

const TIMEOUT_SECONDS = 10;

async function discover({ issuer, clientId, clientSecret }: OidcSettings) {
  const url = new URL(issuer);
  // Settings allow plain HTTP only on this machine.
  const execute = [
    client.enableNonRepudiationChecks,
    ...(url.protocol === "http:" ? [client.allowInsecureRequests] : []),
  ];
  const authenticate: client.ClientAuth = (server, ...rest) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    return (takesBasic ? client.ClientSecretBasic : client.ClientSecretPost)(clientSecret)(server, ...rest);
  };
  return client.discovery(url, clientId, undefined, authenticate, {
    execute,
    timeout: TIMEOUT_SECONDS,
    [client.customFetch]: fetchOutside,
  });
}

let cached: client.Configuration | undefined;

async function configurationOf(settings: OidcSettings) {
  cached ??= await discover(settings);
  return cached;
}

export async function authorizationUrl(settings: OidcSettings, callback: string, { state, nonce, verifier }: Checks) {
  return client.buildAuthorizationUrl(await configurationOf(settings), {
    redirect_uri: callback,
    scope: "openid email profile",
    state,
    nonce,
    code_challenge: await client.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  }).href;
}

/** The provider's tokens are used once and not kept. */
export async function claimsFrom(settings: OidcSettings, answer: URL, { state, nonce, verifier }: Checks) {
  const configuration = await configurationOf(settings);
  const tokens = await client.authorizationCodeGrant(configuration, answer, {
    expectedState: state,
    expectedNonce: nonce,
    pkceCodeVerifier: verifier,
  });
  const claims = tokens.claims() as client.IDToken;
  if (claims.email || !configuration.serverMetadata().userinfo_endpoint) return claims;
  return client.fetchUserInfo(configuration, tokens.access_token, claims.sub);
}
