// Serves the `emulate` package's Google on loopback, and adds the one method that it lacks: the profile.
// Usage: node gmail_emulator.mjs PATH/TO/emulate/dist/api.js PORT INNER_PORT. Ends when standard input closes.
import { createServer, request } from "node:http";

const [api, port, innerPort] = process.argv.slice(2);
const { createEmulator } = await import(api);
const email = "owner@example.com";
const seed = { tokens: { "access-token-0": { login: email } }, google: { users: [{ email }] } };
await createEmulator({ service: "google", hostname: "127.0.0.1", port: Number(innerPort), seed });

createServer((asked, reply) => {
  // Both replies have the present `historyId`.
  const path = asked.url.replace(/\/profile$/, "/history?startHistoryId=9223372036854775807");
  const options = { host: "127.0.0.1", port: innerPort, path, method: asked.method, headers: asked.headers };
  asked.pipe(request(options, (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers))));
}).listen(Number(port), "127.0.0.1", () => console.log("ready"));
process.stdin.on("end", () => process.exit()).resume();
