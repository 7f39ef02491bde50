// Usage: node view-picture.mjs PAGE PICTURE [light|dark] [KEY...]
// Takes a picture of a page that `agui view` wrote, after pressing the keys.
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

const [file, path, colorScheme = "light", ...keys] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme });
page.on("pageerror", (error) => console.error(error));
await page.goto(pathToFileURL(file).href);
for (const key of keys) await page.keyboard.press(key);
await page.screenshot({ path });
await browser.close();
