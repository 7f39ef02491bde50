// Usage: node call-from-page.mjs PAGE BODY URL...
// From a page in Chromium, posts to each URL with a token, prints the first event, and hangs up.
import { launch } from "./chromium.mjs";

const [address, body, ...urls] = process.argv.slice(2);
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(address);
  for (const url of urls) {
    const first = await page.evaluate(
      async ([url, body]) => {
        const headers = { "Content-Type": "application/json", Authorization: "Bearer page-token" };
        const response = await fetch(url, { method: "POST", headers, body }).catch(() => null);
        if (!response) return "blocked";
        const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
        let text = "";
        while (!text.includes("RUN_STARTED")) {
          const { done, value } = await reader.read();
          if (done) return text;
          text += value;
        }
        await reader.cancel();
        return "RUN_STARTED";
      },
      [url, body],
    );
    console.log(first);
  }
} finally {
  await browser.close();
}
