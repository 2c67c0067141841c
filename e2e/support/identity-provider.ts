import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

const CLIENT = { client_id: "countersign", client_secret: "provider-secret" };

/** A real OpenID provider on loopback. It shows no page: it signs in whoever `person` is, and refuses if that is null. */
export async function startIdentityProvider() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const stand = {
    person: null as { sub: string; email?: string; name?: string } | null,
    env: {
      COUNTERSIGN_OIDC_ISSUER: issuer,
      COUNTERSIGN_OIDC_CLIENT_ID: CLIENT.client_id,
      COUNTERSIGN_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      COUNTERSIGN_OIDC_NAME: "Example ID",
    },

    /** Registers the Countersign at `url`, and begins to answer. */
    admit(url: string) {
      const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
      const provider = new Provider(issuer, {
        clients: [{ ...CLIENT, redirect_uris: [`${url}/api/oidc/callback`] }],
        jwks: { keys: [privateKey.export({ format: "jwk" })] },
        cookies: { keys: ["provider-cookies"] },
        pkce: { required: () => true },
        claims: { email: ["email", "email_verified"], profile: ["name"] },
        features: { devInteractions: { enabled: false } },
        ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
        findAccount: (_context, accountId) => ({
          accountId,
          claims: () => ({ ...stand.person, email_verified: true }),
        }),
      });
      const answer = provider.callback();
      server.on("request", async (request, response) => {
        if (!request.url.startsWith("/interaction/")) return answer(request, response);
        if (!stand.person) return provider.interactionFinished(request, response, { error: "access_denied" });
        const accountId = stand.person.sub;
        const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
        grant.addOIDCScope("openid email profile");
        const consent = { grantId: await grant.save() };
        await provider.interactionFinished(request, response, { login: { accountId }, consent });
      });
    },

    stop: () => server.close().closeAllConnections(),
  };
  return stand;
}
