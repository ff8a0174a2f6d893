// Usage: act.mjs Allow URL | Deny URL | revoke. One act of the owner, with JavaScript turned off.

import { consent, revoke, withBrowser } from "./owner.mjs";

const [act, url] = process.argv.slice(2);
await withBrowser(async (newPage) => {
  const page = await newPage({ javaScriptEnabled: false });
  await (act === "revoke" ? revoke(page) : consent(page, url, act));
});
