// Usage: node view-in-browser.mjs FOLDER
// Uses the pages that ViewIT wrote there as a person would, in Chromium.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { filter, folder, goTo, open, page, press, selected, shownState, text, texts } from "./view-page.mjs";

test("the conversation, the timeline and the usage show the run", async () => {
  await open("run");
  assert.deepEqual(await texts("#conversation .prose"), ["Hello", "Looking", "Found it"]);
  assert.match(await text("#conversation .card"), /search.*"id": 12345678901234567890/s);
  assert.deepEqual(await texts("#timeline .label .cut"), ["r", "plan", "search", "scout"]);
  await press("u");
  assert.deepEqual(await texts("#details td"), ["1,200", "–", "–", "30", "–", "–"]);
});

test("the events can be filtered by type, by owner and by text", async () => {
  await open("run");
  assert.deepEqual(await filter("#type", "TEXT_MESSAGE_CONTENT (2)"), [3, 10]);
  assert.deepEqual(await filter("#owner", "scout (5)"), [10]);
  assert.equal(await text("#shown"), "1 of 17 events");
  assert.deepEqual(await filter("#type", "All types"), [8, 9, 10, 11, 12]);
  await press("Escape", "/");
  await page.keyboard.type("looking");
  await press("Enter");
  assert.deepEqual(await texts("#events .index"), ["3"]);
  assert.equal(await selected(), 3);
});

test("a finding leads to its event, even past a filter, and marks the place", async () => {
  await open("run", "#event-0");
  await filter("#type", "RUN_STARTED (1)");
  await page.click("#findings .row:has-text('mood')");
  assert.equal(await text("#events [aria-selected=true] .index"), "14");
  assert.equal(await text("#details mark"), '"mood": "fine"');
});

test("a message and a bar of the timeline lead to their events", async () => {
  await open("run");
  await page.click("#conversation .card a");
  assert.equal(await selected(), 5);
  await page.click("#timeline .row:has-text('scout')");
  assert.equal(await selected(), 8);
  await goTo(10);
  assert.equal(await text("#conversation .current .prose"), "Found it");
});

test("everything works by keyboard", async () => {
  await open("run", "#event-2");
  const after = async (...keys) => (await press(...keys), selected());
  assert.equal(await after("j", "j", "k"), 3);
  assert.equal(await after("ArrowDown"), 4);
  assert.equal(await after("End"), 16);
  assert.equal(await after("Home"), 0);
  assert.equal(await after("n"), 14);
  await page.focus("#timeline");
  assert.equal(await after("Home", "ArrowDown"), 1);
  await page.focus("#tab-event");
  await press("ArrowRight");
  assert.equal(await text("[role=tab][aria-selected=true]"), "State");
  await press("?");
  assert.ok(await page.isVisible("#keys"));
  await press("Escape");
  await page.focus("#theme");
  const reached = new Set();
  for (let i = 0; i < 20; i++) {
    await press("Tab");
    reached.add(await page.evaluate(() => document.activeElement.id));
  }
  for (const id of ["conversation", "position", "timeline", "type", "owner", "search", "events", "details", "findings"]) {
    assert.ok(reached.has(id), id);
  }
});

test("the theme follows the system until it is switched", async () => {
  const isDark = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await open("run");
    assert.equal(await isDark(), colorScheme === "dark");
    await press("t");
    assert.equal(await isDark(), colorScheme !== "dark");
  }
});

test("the state at each event, forwards and backwards, is the pipeline's", async () => {
  const expected = JSON.parse(readFileSync(join(folder, "states.json"), "utf8"));
  await open("states");
  await press("s");
  const order = [...expected.keys(), ...[...expected.keys()].reverse()];
  const shown = await page.evaluate((indices) => {
    const position = document.getElementById("position");
    return indices.map((index) => {
      position.value = index;
      position.dispatchEvent(new Event("input"));
      return document.querySelector("#details pre").textContent;
    });
  }, order);
  await goTo(1);
  assert.match((await texts("#details mark")).join(), /^0,\{\s+"a": null/, "what the delta wrote is marked");
  order.forEach((index, i) => assert.deepEqual(JSON.parse(shown[i]), expected[index], `after event ${index}`));
});

test("a recording's text is only ever text", async () => {
  const markup = readFileSync(join(folder, "markup.txt"), "utf8");
  await open("markup", "#event-0");
  for (let i = Number(await page.getAttribute("#position", "max")); i >= 0; i--) {
    for (const key of ["e", "s", "u", "j"]) {
      await press(key);
      assert.equal(await page.locator("#planted, body img:not([src^='data:image/png']), a:not([href^='#event-'], [href^='#finding-'])").count(), 0);
    }
  }
  assert.equal(await page.locator("script").count(), 2);
  assert.equal(await page.evaluate(() => window.planted), undefined);
  assert.ok((await texts("#conversation .prose")).includes(markup));
  assert.ok((await texts("#timeline .label .cut")).includes(markup));
  assert.equal(await page.evaluate(() => document.querySelector("#conversation img").naturalWidth), 1);
});

test("100,000 events draw no more than fits, and all can be reached", async () => {
  await open("long");
  assert.equal(await text("#shown"), "100,000 events");
  await press("s", "End");
  assert.equal(await text("#events [aria-selected=true] .index"), "99999");
  assert.ok(await page.isVisible("#events [aria-selected=true]"));
  assert.deepEqual(await shownState(), { turn: 10_000 });
  await goTo(50_003);
  assert.deepEqual(await shownState(), { turn: 5000 });
  assert.equal(await text("#conversation .current .prose"), "Turn 5001");
  assert.ok((await page.locator("*").count()) < 2500);
  await filter("#type", "STATE_DELTA (10,000)");
  assert.equal(await text("#shown"), "10,000 of 100,000 events");
});

test("every real recording opens, and shows each event and state", async () => {
  const names = readdirSync(folder).filter((name) => name.startsWith("real-"));
  assert.ok(names.length > 0);
  for (const name of names) {
    await open(name.replace(/\.html$/, ""), "#event-0");
    const last = await page.evaluate(() => {
      const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      const position = document.getElementById("position");
      for (let i = 0; i <= position.max; i++) ["e", "u", "s", "j"].forEach(press);
      return position.value === position.max && document.querySelector("#details pre") !== null;
    });
    assert.ok(last, name);
  }
});
