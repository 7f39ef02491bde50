// Usage: node view-cases.mjs FOLDER
// What a person must be able to see in the pages that ViewIT wrote there, on a small screen.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { filter, folder, goTo, open, page, press, selected, text, texts } from "./view-page.mjs";

await page.addInitScript(() => {
  /** Whether the window shows the first and last lines of a node; of one that may be tall, the first. */
  window.inSight = (selector, whole = true) => {
    const node = document.querySelector(selector);
    const lines = [...(node?.getClientRects() ?? [])].filter((box) => box.width > 4);
    if (lines.length === 0) return false;
    const points = [[lines[0].right - 3, lines[0].top + 5], whole && [lines.at(-1).right - 3, lines.at(-1).bottom - 5]];
    return points.filter(Boolean).every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
  };
});

const inSight = (selector) => page.evaluate((selector) => window.inSight(selector), selector);
const hash = () => page.evaluate(() => location.hash);
const findings = () => page.evaluate(() => JSON.parse(document.getElementById("recording").textContent).findings);
const flow = async () => (await texts("#conversation .prose, #conversation .notice b")).join(" | ");

async function search(sought) {
  await page.fill("#search", sought);
  return (await texts("#events .index")).map(Number);
}

test("every finding of every real recording is on screen with its fix and its mark", async () => {
  const names = readdirSync(folder).filter((name) => name.startsWith("real-"));
  let marks = 0;
  for (const name of ["fault-deep-in-a-snapshot", ...names.map((name) => name.replace(/\.html$/, ""))]) {
    await open(name, "#finding-0");
    const seen = await page.evaluate(() =>
      JSON.parse(document.getElementById("recording").textContent).findings.slice(0, 40).map((finding) => {
        const hasMark = Boolean(finding.pointer) && finding.event !== undefined;
        const shown =
          document.querySelector("#details .chosen .prose").textContent === finding.message &&
          window.inSight("#details .chosen") &&
          window.inSight("#details .fix") &&
          (!hasMark || window.inSight("#details mark", false));
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
        return { message: finding.message, hasMark, shown };
      }),
    );
    assert.deepEqual(seen.filter(({ shown }) => !shown), [], name);
    marks += seen.filter(({ hasMark }) => hasMark).length;
  }
  assert.ok(marks > 50);
});

test("the buttons do what n and p do, and the next event starts at its top", async () => {
  await open("real-tanstack-ai-0.5-text.sse", "#finding-0");
  const all = await findings();
  await page.click("#next-finding");
  await page.click("#next-finding");
  assert.equal(await text("#details .chosen .prose"), all[2].message);
  await page.click("#previous-finding");
  assert.equal(await text("#details .chosen .prose"), all[1].message);

  await open("fault-deep-in-a-snapshot");
  const scrolled = () => page.$eval("#details .scrolls", (box) => box.scrollTop);
  assert.ok((await scrolled()) > 0);
  await press("k");
  assert.equal(await scrolled(), 0);
});

test("an error that belongs to no event is opened, marked and can be linked to", async () => {
  await open("real-mastra-1.0-model-cut-off.sse");
  const error = (await findings()).find((finding) => finding.severity === "error");
  assert.equal(error.event, undefined);
  assert.equal(await text("#details .chosen .prose"), error.message);
  assert.equal(await page.inputValue("#position"), await page.getAttribute("#position", "max"));
  assert.equal(await page.locator("#marks .error, #events [aria-selected=true] .badge.error").count(), 2);
  assert.match(await hash(), /^#finding-\d+$/);
  await open("real-mastra-1.0-model-cut-off.sse", await hash());
  assert.equal(await text("#details .chosen .prose"), error.message);
});

test("each ending follows its own run", async () => {
  await open("endings-between-turns");
  assert.equal(
    await flow(),
    "First question | Partial answer | The run failed | Rate limited | Please try again | Second answer" +
      " | The run was cancelled | Third question | Third answer",
  );
  await open("answer-after-interrupt");
  assert.equal(
    await flow(),
    'Book a trip | One moment | The run waits for an answer | Which city? | Oslo, please | Answered: Which city? | "Oslo" | Booked Oslo',
  );
});

test("an interrupt's answer and a subagent's failure are in the conversation", async () => {
  await open("interrupt-and-resume");
  assert.match(await flow(), /waits for an answer \| Refund 549 NOK\? \| Answered: Refund 549 NOK\? \| true \| The money/);
  await open("subagents", "#event-19");
  assert.match(await text("#conversation .current"), /ferries failed.*The ferry timetable is offline/);
});

test("the conversation follows the selection", async () => {
  await open("failure-after-80-messages", "#event-319");
  assert.ok(await inSight("#conversation .message:last-of-type"));
  assert.doesNotMatch(await text("#conversation > :last-child"), /later$/);
  await press("Home");
  assert.ok(await inSight("#conversation > .message:first-child"));
  await press("End");
  assert.ok(await inSight("#conversation > :last-child"));
});

test("a result is with its call, and an event highlights its own call", async () => {
  await open("parallel-tool-calls");
  const [oslo, lima] = await texts("#conversation .call");
  assert.match(oslo, /Oslo.*-3/s);
  assert.match(lima, /Lima.*21/s);
  for (const [index, first] of [[7, 5], [8, 6], [11, 5], [13, 6], [14, 5], [15, 1]]) {
    await goTo(index);
    assert.match(await page.getAttribute("#timeline [aria-selected=true] .label", "title"), new RegExp(`events ${first} to`));
  }
  await goTo(7);
  assert.match(await text("#conversation .current"), /Oslo/);
});

test("whatever is on screen is found, across deltas too", async () => {
  await open("parallel-tool-calls");
  assert.deepEqual(await search('"city"'), [7, 8]);
  assert.deepEqual(await search('"city": "Lima"'), [8, 10]);
  assert.deepEqual(await search('"celsius": 21'), [13]);
  assert.deepEqual(await search("°c warmer"), [18, 19]);
  assert.deepEqual(await search("(.*"), []);
  await open("real-mastra-1.0-model-cut-off.sse");
  assert.ok((await search("lighthouse")).length > 1);
  await open("repeated-name");
  assert.deepEqual(await search("café"), [2, 3]);
  await search("asked beside");
  assert.match(await text("#shown"), /1 message of the request/);
  assert.match(await text("#conversation .current"), /Asked beside/);
});

test("just what a delta wrote is marked, and in sight", async () => {
  await open("patches-that-shift-an-array");
  await press("s");
  for (const [index, written] of [[2, ['"done": true']], [3, ['"A"', '"B"']], [4, ['"done": true']]]) {
    await goTo(index);
    assert.deepEqual(await texts("#details mark"), written);
    assert.ok(await inSight("#details mark"));
  }
  assert.match(await page.innerHTML("#details pre"), /"item 2"<\/span>,\s+<mark>/);
  await goTo(5);
  assert.deepEqual(await texts("#details mark"), []);

  await open("large-state", "#event-2");
  await press("s");
  assert.deepEqual(await texts("#details mark"), ['"far"']);
  assert.ok(await inSight("#details mark"));
});

test("a subagent's filter has the results of its calls", async () => {
  await open("untagged-result-of-a-subagent");
  assert.deepEqual(await filter("#owner", "worker (6)"), [1, 2, 3, 4, 5, 6]);
});

test("in a narrow window the linked event is in sight", async () => {
  const size = page.viewportSize();
  await page.setViewportSize({ width: 420, height: 720 });
  await open("subagents", "#event-19");
  await page.waitForSelector("#events [aria-selected=true]");
  assert.ok((await inSight("#events [aria-selected=true]")) && (await inSight("#details pre")));
  await page.setViewportSize(size);
});

test("an address past the end is explained, and Back returns to the event before", async () => {
  await open("subagents", "#event-999");
  assert.equal(await text("#alert"), "This recording has no event 999. Its last event is 27.");
  assert.ok(await inSight("#alert"));
  await page.click("#events .row:has(.index:text-is('3'))");
  assert.ok(await page.isHidden("#alert"));
  await page.click("#events .row:has(.index:text-is('7'))");
  await press("j");
  for (const before of [7, 3]) {
    await page.goBack();
    await page.waitForSelector(`#events [aria-selected=true] .index:text-is('${before}')`);
    assert.equal(await selected(), before);
  }
});

test("a repeated name is shown as recorded", async () => {
  await open("repeated-name", "#event-1");
  assert.match(await text("#details pre"), /"messageId": "first",\s+"messageId": "m"/);
});
