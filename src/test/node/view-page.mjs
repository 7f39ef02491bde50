// One Chromium page for the viewer's tests, which fail on any error, dialog or request.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

export const folder = process.argv[2];
const browser = await launch();
export const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
after(() => browser.close());

const trouble = [];
page.on("pageerror", (error) => trouble.push(error.stack));
page.on("console", (message) => trouble.push(message.text()));
page.on("dialog", (dialog) => trouble.push(`dialog ${dialog.message()}`) && dialog.dismiss());
page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("data:") || trouble.push(request.url()));
afterEach(() => assert.deepEqual(trouble.splice(0), [], "no error, dialog or request"));

export const open = (name, hash = "") => page.goto(`${pathToFileURL(join(folder, name))}.html?${Math.random()}${hash}`);
export const texts = (selector) => page.locator(selector).allTextContents();
export const text = (selector) => page.textContent(selector);
export const selected = async () => Number(await page.inputValue("#position"));
export const shownState = async () => JSON.parse(await text("#details pre"));
export const goTo = (index) => page.fill("#position", String(index));

export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function filter(id, label) {
  await page.selectOption(id, { label });
  return (await texts("#events .index")).map(Number);
}
