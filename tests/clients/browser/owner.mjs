// The owner, in Chromium. TEST_TOOLS is where the packages are installed, and TEST_MAILTAG is the built program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

export const require = createRequire(`${process.env.TEST_TOOLS}/browser/`);

export function mailtag(...args) {
  return JSON.parse(execFileSync(process.env.TEST_MAILTAG, ["--json", "--yes", ...args]));
}

export async function withBrowser(work) {
  const browser = await require("playwright-core").chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
  });
  try {
    return await work(async (options) => {
      const page = await browser.newPage(options);
      page.setDefaultTimeout(90_000);
      return page;
    });
  } finally {
    await browser.close();
  }
}

export const signIn = (page) => page.goto(mailtag("open", "--print").url);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

// Brings a grant's preview up to date: by its button without JavaScript, and otherwise by waiting.
export async function previewed(page) {
  const button = page.getByRole("button", { name: "Update the preview" });
  if (await button.isVisible()) await button.click();
  await page.locator("[data-preview-here]:not([aria-busy=true]) .total").waitFor();
}

// Arrives signed out and with no password, as a new owner does. Returns where the app's request ended.
export async function consent(page, url, decision) {
  await page.context().clearCookies();
  await page.goto(url);
  assert.match(await page.innerText("main"), /mailtag open/);
  await signIn(page);
  const consentUrl = new URL(page.url());
  await page.getByLabel("All emails", { exact: true }).check();
  await page.getByLabel("The subject").check();
  await previewed(page);
  const callback = page.waitForRequest((request) => new URL(request.url()).origin !== consentUrl.origin);
  await press(page, decision);
  assert.equal(await (await callback).headerValue("cookie"), null, "the app must not get the owner's cookie");
  return new URL((await callback).url());
}

export async function revoke(page) {
  await signIn(page);
  await page.getByRole("link", { name: "Agents" }).click();
  await page.getByRole("link", { name: "Edit or revoke" }).click();
  await page.locator("summary", { hasText: "Revoke this agent" }).click();
  await press(page, "Revoke this agent");
  await page.getByText("No agent has access").waitFor();
}
