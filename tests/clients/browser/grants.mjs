// What is granted is what the preview showed, after Back, in a second tab, on a reload and without JavaScript.
// The owner has one email in Travel and one in Work.

import assert from "node:assert/strict";
import { mailtag, press, previewed, signIn, withBrowser } from "./owner.mjs";

const tick = (page, name) => page.getByRole("checkbox", { name, exact: true }).check();
const chooseAll = (page) => page.getByLabel("All emails", { exact: true }).check();
const total = (page) => page.locator(".total").innerText();
const emailsOf = (name) => mailtag("agents", "show", name).permissions.emails;

await withBrowser(async (newPage) => {
  const { origin } = new URL(mailtag("open", "--print").url);
  const redirect = `${origin}/callback`;
  const register = { method: "POST", body: JSON.stringify({ client_name: "App", redirect_uris: [redirect] }) };
  const { client_id } = await (await fetch(`${origin}/oauth/register`, register)).json();
  const pkce = { code_challenge: "a".repeat(43), code_challenge_method: "S256" };
  const consent = `${origin}/oauth/authorize?${new URLSearchParams({ client_id, response_type: "code", ...pkce })}`;
  const allow = async (page) => {
    await press(page, "Allow");
    await page.waitForURL(`${redirect}?code=*`);
  };
  const open = async (javaScriptEnabled, url) => {
    const page = await newPage({ javaScriptEnabled });
    await signIn(page);
    await page.goto(url);
    return page;
  };

  const page = await open(true, consent);
  await tick(page, "Travel");
  await previewed(page);
  await allow(page);

  // After Back the server previews the stored grant, while the browser puts the wider choice back into the form.
  const wanderOff = async (page) => {
    await page.goto(consent);
    assert.equal(await total(page), "1 email");
    await tick(page, "Work");
    await page.goto(`${origin}/help`);
    await page.goBack();
    assert.ok(await page.getByRole("checkbox", { name: "Work", exact: true }).isChecked());
  };
  await wanderOff(page);
  await page.locator(".total", { hasText: "2 emails" }).waitFor();

  const plain = await open(false, consent);
  await wanderOff(plain);
  assert.equal(await total(plain), "1 email");
  await press(plain, "Allow");
  await plain.getByText("Nothing is granted yet").waitFor();
  assert.deepEqual([await total(plain), emailsOf("App")], ["2 emails", { categories: ["Travel"] }]);
  await allow(plain);
  assert.deepEqual(emailsOf("App").categories.toSorted(), ["Travel", "Work"]);

  // The script keeps the choice of emails and the ticks under it in step.
  await page.goto(`${origin}/agents/new`);
  await page.getByRole("textbox").fill("Bot");
  await tick(page, "Travel");
  await chooseAll(page);
  await previewed(page);
  await press(page, "Create the key");
  await page.getByText("Copy it now").waitFor();
  assert.equal(emailsOf("Bot"), "all");
  await page.reload();
  await page.getByText("had been sent before").waitFor();

  // A tab that was left open can't undo a narrowing.
  const edit = `${origin}/agents/edit?name=Bot`;
  const tab = await open(true, edit);
  await page.goto(edit);
  await tick(page, "Work");
  await previewed(page);
  await press(page, "Save");
  await page.getByText("Saved.").waitFor();
  await press(tab, "Save");
  await tab.getByText("was changed after you opened the page").waitFor();
  assert.deepEqual([await total(tab), emailsOf("Bot")], ["1 email", { categories: ["Work"] }]);

  await tab.locator("summary", { hasText: "Replace the key" }).click();
  await press(tab, "Replace the key");
  const key = await tab.locator("pre code").first().innerText();
  await tab.reload();
  await tab.getByText("had been sent before").waitFor();
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
  assert.equal((await fetch(`${origin}/mcp`, { method: "POST", headers, body })).status, 200);
});
