// Usage: node stream-in-browser.mjs URL BODY
// Reads one run from a page in Chromium, and prints what the browser's network log kept of it.
import { launch } from "./chromium.mjs";

const [url, body] = process.argv.slice(2);
const browser = await launch();
try {
  const page = await browser.newPage();
  // Any page of the endpoint's own origin will do, such as its answer to a GET.
  await page.goto(url);
  const ended = new Promise((resolve) => {
    const note = (request) => request.method() === "POST" && resolve(request);
    page.on("requestfinished", note).on("requestfailed", note);
  });
  await page.evaluate(
    async ([url, body]) => {
      const response = await fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body });
      const reader = response.body.getReader();
      while (!(await reader.read()).done);
    },
    [url, body],
  );
  const request = await ended;
  console.log(request.failure()?.errorText ?? (await (await request.response()).text()));
} finally {
  await browser.close();
}
