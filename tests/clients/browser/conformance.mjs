// Usage: conformance.mjs URL PORT. The protocol's conformance suite, and the Inspector's check of the tools' schemas.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { consent, mailtag, withBrowser } from "./owner.mjs";

const SERVER_SCENARIOS = [
  "server-initialize",
  "ping",
  "tools-list",
  "dns-rebinding-protection",
  "http-header-validation",
];

const [url, callbackPort] = [new URL(process.argv[2]), process.argv[3]];
const grant = ["--all-emails", "--sender", "full", "--read-state", "--cleanup", "--change", "labels,categories,views"];
const authorization = `Bearer ${mailtag("keys", "create", "checker", ...grant).key}`;

async function run(program, args, onOutput = () => {}) {
  const child = spawn(process.execPath, [
    `${process.env.TEST_TOOLS}/conformance/node_modules/.bin/${program}`,
    ...args,
  ]);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output += text;
      onOutput(output);
    });
  }
  const [status] = await once(child, "close");
  console.log(output);
  assert.equal(status, 0, `${program} ${args[0]} failed`);
  return output;
}

// The suite sends no credential, so it goes through a proxy that adds one.
const proxy = createServer((incoming, outgoing) => {
  const onward = request(url, { method: incoming.method, headers: { ...incoming.headers, authorization } }, (reply) => {
    reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
  });
  incoming.pipe(onward);
}).unref();
await once(proxy.listen(0, "127.0.0.1"), "listening");
const proxyUrl = `http://127.0.0.1:${proxy.address().port}/mcp`;
for (const scenario of SERVER_SCENARIOS) {
  assert.match(
    await run("conformance", ["server", "--url", proxyUrl, "--scenario", scenario]),
    /Passed: ([1-9]\d*)\/\1,/,
  );
}
await run("mcp-inspector", ["--cli", proxyUrl, "--transport", "http", "--method", "tools/list", "--strict"]);

const body = JSON.stringify({ redirect_uris: [`http://127.0.0.1:${callbackPort}/callback`] });
const client = await (await fetch(new URL("/oauth/register", url), { method: "POST", body })).json();
await withBrowser(async (newPage) => {
  const page = await newPage();
  const flags = ["--url", url.origin, "--client-id", client.client_id, "--resource", url.href, "--port", callbackPort];
  let visit;
  await run("conformance", ["authorization", ...flags], (output) => {
    const asked = output.match(/(http\S+\/oauth\/authorize\?\S+)\s/);
    if (asked) visit ??= consent(page, asked[1], "Allow");
  });
  assert.ok(await visit, "the suite asked for consent");
});
