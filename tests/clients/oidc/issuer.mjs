// Serves oidc-provider on loopback, as two issuers that share their keys: one at the root, and one at /other.
// Usage: node issuer.mjs PATH/TO/oidc-provider/lib/index.js PORT MAILTAG_URL. Ends when standard input closes.
// GET /control sets who signs in and how tokens are signed, and tells how often the keys have been read.
import { createPublicKey, createSecretKey, generateKeyPairSync, randomUUID } from "node:crypto";
import { createServer } from "node:http";

const [library, port, mailtag] = process.argv.slice(2);
const { default: Provider } = await import(library);
const state = { account: "", email: "", verified: "true", alg: "RS256", keyReads: 0 };
const emailClaims = () => ({ email: state.email, email_verified: state.verified === "true" });

function newKeys() {
  const kinds = [["rsa", { modulusLength: 2048 }], ["ec", { namedCurve: "P-256" }], ["ed25519"]];
  return kinds.map((kind) => ({
    ...generateKeyPairSync(...kind).privateKey.export({ format: "jwk" }),
    kid: randomUUID(),
  }));
}

function signing(keys) {
  if (state.alg !== "HS256") return { alg: state.alg };
  const publicKey = createPublicKey({ key: keys[0], format: "jwk" }).export({ type: "spki", format: "pem" });
  return { alg: state.alg, key: createSecretKey(Buffer.from(publicKey)), kid: keys[0].kid };
}

function issuer(path, keys) {
  const provider = new Provider(`http://127.0.0.1:${port}${path}`, {
    jwks: { keys },
    clients: [
      { client_id: "assistant", token_endpoint_auth_method: "none", redirect_uris: ["https://app.example/callback"] },
      { client_id: "mailtag", client_secret: "a+b secret", redirect_uris: [`${mailtag}/sign-in/issuer/callback`] },
    ],
    claims: { email: ["email", "email_verified"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...emailClaims() }) }),
    extraTokenClaims: emailClaims,
    interactions: { url: () => `${path}/interaction` },
    features: {
      devInteractions: { enabled: false },
      resourceIndicators: {
        getResourceServerInfo: (_, audience) => ({
          audience,
          scope: "mcp",
          accessTokenFormat: "jwt",
          jwt: { sign: signing(keys) },
        }),
      },
    },
  });
  const serve = provider.callback();
  return async (request, reply) => {
    if (request.url !== "/interaction") return serve(request, reply);
    const { params } = await provider.interactionDetails(request, reply);
    const grant = new provider.Grant({ accountId: state.account, clientId: params.client_id });
    grant.addOIDCScope("openid email");
    if (params.resource) grant.addResourceScope(params.resource, "mcp");
    const result = { login: { accountId: state.account }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, reply, result);
  };
}

let issuers;
function rotate() {
  const keys = newKeys();
  issuers = { root: issuer("", keys), other: issuer("/other", keys) };
}
rotate();

createServer((request, reply) => {
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  if (pathname === "/control") {
    Object.assign(state, Object.fromEntries(searchParams));
    if (searchParams.has("rotate")) rotate();
    return reply.end(JSON.stringify(state));
  }
  if (pathname === "/jwks") state.keyReads += 1;
  if (!pathname.startsWith("/other/")) return issuers.root(request, reply);
  request.originalUrl = request.url;
  request.url = request.url.slice("/other".length);
  return issuers.other(request, reply);
}).listen(Number(port), "127.0.0.1");
process.stdin.on("end", () => process.exit()).resume();
