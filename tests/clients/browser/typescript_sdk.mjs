// Usage: typescript_sdk.mjs URL. The official SDK, from a bare URL to a tool call, a refresh and a revocation.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { consent, require, revoke, withBrowser } from "./owner.mjs";

const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { UnauthorizedError } = require("@modelcontextprotocol/sdk/client/auth.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

const url = new URL(process.argv[2]);
const callback = createServer((_, response) => response.end("Done")).unref();
await once(callback.listen(0, "127.0.0.1"), "listening");
const redirectUrl = `http://127.0.0.1:${callback.address().port}/callback`;

const saved = {};
const keep = (name) => (value) => {
  saved[name] = value;
};
const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: "TypeScript SDK", redirect_uris: [redirectUrl] },
  clientInformation: () => saved.client,
  saveClientInformation: keep("client"),
  tokens: () => saved.tokens,
  saveTokens: keep("tokens"),
  codeVerifier: () => saved.verifier,
  saveCodeVerifier: keep("verifier"),
  redirectToAuthorization: keep("consentUrl"),
  invalidateCredentials: (what) => keep(what)(undefined),
};
const transport = () => new StreamableHTTPClientTransport(url, { authProvider });
const newClient = () => new Client({ name: "test", version: "1" });

await withBrowser(async (newPage) => {
  const [page, first, client] = [await newPage(), transport(), newClient()];
  const subjects = async () => {
    const result = await client.callTool({ name: "list_emails", arguments: {} });
    return result.structuredContent.data.emails.map((email) => email.subject);
  };
  await assert.rejects(newClient().connect(first), UnauthorizedError);
  const answer = (await consent(page, saved.consentUrl.href, "Allow")).searchParams;
  await first.finishAuth(answer.get("code"), answer.get("iss"));
  await client.connect(transport());
  assert.deepEqual(await subjects(), ["Dinner"]);

  const before = saved.tokens;
  const body = new URLSearchParams({ token: before.access_token });
  await fetch(new URL("/oauth/revoke", url), { method: "POST", body });
  assert.deepEqual(await subjects(), ["Dinner"]);
  assert.notEqual(saved.tokens.refresh_token, before.refresh_token);

  await revoke(page);
  await assert.rejects(subjects(), UnauthorizedError);
  await client.close();
});
