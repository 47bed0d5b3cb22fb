import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { gamebook, launchChromium, openTab, scratch } from "./support.js";

const browser = await launchChromium();
after(() => browser.close());

const hostile = "</script><img src=x onerror=\"document.title='ran'\"> [a](javascript:alert(1)) \\ &amp; ]]>";
const oddId = "<b>\"\\\u0007\t😀";
const draft = {
  1: { text: "A fork in the road.", next: [["mill", "Go left"], [oddId, hostile], ["gone", "Go right"]] },
  mill: { text: "The wheel turns. A heron waits.", next: [["1", "Back"], ["pond", "Swim"]] },
  pond: { text: "Another heron.", next: [] },
  [oddId]: { text: hostile, next: [] },
};

/** Opens the draft's map, and fails the test on a script's error or on any request. */
async function openMap(t, options = {}, name = "map.html", book = { "draft.json": JSON.stringify(draft) }) {
  const folder = scratch(t, book);
  gamebook("map", path.join(folder, Object.keys(book)[0]), "--odds", "-o", path.join(folder, name));
  const address = pathToFileURL(path.join(folder, name)).href;
  const tab = await openTab(t, browser, options);
  const trouble = [];
  tab.on("pageerror", (error) => trouble.push(error.message));
  tab.on("request", (request) => request.url() !== address && trouble.push(request.url()));
  t.after(() => assert.deepEqual(trouble, []));
  await tab.goto(address);
  return tab;
}

const box = (tab, id) => tab.locator(".node").filter({ has: tab.getByText(id, { exact: true }) });
const heading = (tab) => tab.getByRole("heading", { level: 2 }).innerText();
const view = (tab) => tab.evaluate("gamebookMap.view()");

test("a click shows a page's text and findings, and its links lead on", async (t) => {
  const tab = await openMap(t);
  await box(tab, "1").click();
  assert.match(await tab.locator("aside").innerText(), /missing-page[^]*A fork in the road/);
  assert.deepEqual([await tab.locator(".out").count(), await tab.locator(".in").count()], [3, 1]);
  await tab.getByRole("button", { name: "Go left" }).click();
  assert.equal(await heading(tab), "mill");
  await tab.keyboard.press("Escape");
  assert.ok(await tab.locator("aside").isHidden());
});

test("search steps through the pages that hold a word", async (t) => {
  const tab = await openMap(t);
  await tab.keyboard.type("/HERON");
  assert.equal(await tab.locator("output").innerText(), "2 found");
  for (const id of ["mill", "pond", "mill"]) {
    await tab.keyboard.press("Enter");
    assert.equal(await heading(tab), id);
  }
});

test("search ignores accents and the shape of quotes, on either side", async (t) => {
  const tab = await openMap(t, {}, "map.html", { "a.book": "#a\nL’été, «\u00a0déjà\u00a0».\n.b On\n#b\nL'ete, \"deja\".\n.c On\n#c\nL’hiver.\n" });
  for (const words of ["l'ete", "L’ÉTÉ", "e\u0301te\u0301", '"deja"', "“déjà”"]) {
    await tab.getByRole("searchbox").fill(words);
    assert.equal(await tab.locator("output").innerText(), "2 found", words);
  }
});

test("a page's branches stand apart, each under its condition", async (t) => {
  const book = "@stat gold = 0\n@item lamp\n#a\nA cave.\n@if lamp\nBright.\n@if gold < 3\nPoor.\n@end\n@elif gold > 1\nGlinting.\n@else\nDark.\n@end\nYou wait.\n";
  const tab = await openMap(t, {}, "map.html", { "a.book": book });
  await box(tab, "a").click();
  const lines = async (selector) => (await tab.locator(selector).allInnerTexts()).map((text) => text.replace(/\n+/g, " | "));
  assert.deepEqual(await lines("article > .text"), ["A cave.", "You wait."]);
  assert.deepEqual(await lines("article > .branch"), ["if lamp | Bright. | if gold < 3 | Poor.", "else if gold > 1 | Glinting.", "else | Dark."]);
  assert.deepEqual(await lines(".branch .branch"), ["if gold < 3 | Poor."]);
});

test("the mouse and the keys pan and zoom", async (t) => {
  const tab = await openMap(t);
  const start = await view(tab);
  await box(tab, "mill").hover();
  await tab.mouse.down();
  await tab.mouse.move(700, 600, { steps: 3 });
  await tab.mouse.up();
  assert.ok((await view(tab)).y < start.y);
  assert.ok(await tab.locator("aside").isHidden(), "a drag is no click");
  await tab.mouse.wheel(0, -200);
  await tab.waitForFunction((scale) => globalThis.gamebookMap.view().scale > scale, start.scale);
  for (const key of ["0", "ArrowRight", "-"]) await tab.keyboard.press(key);
  assert.deepEqual(await view(tab), { x: start.x + 80 / start.scale, y: start.y, scale: start.scale * (1 / 1.4) });
});

test("two fingers zoom, and a tap opens a page, on a phone", async (t) => {
  const tab = await openMap(t, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  await box(tab, "1").tap();
  assert.equal(await heading(tab), "1");
  assert.equal(await tab.evaluate("document.documentElement.scrollWidth"), 360);
  const before = await view(tab);
  const session = await tab.context().newCDPSession(tab);
  const fingers = (gap) => [-gap, gap].map((x, id) => ({ id, x: 180 + x, y: 200 }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok(Math.abs((await view(tab)).scale / before.scale - 2) < 0.01);
});

test("an embedding page marks the reader's page, and restores a view", async (t) => {
  const tab = await openMap(t);
  for (const [id, marked] of [["mill", 1], [oddId, 1], ["unknown", 0], [null, 0]]) {
    await tab.evaluate((id) => globalThis.gamebookMap.mark(id), id);
    assert.equal(await tab.locator(".reader").count(), marked);
  }
  await tab.evaluate("gamebookMap.restore({ x: 50, y: 60, scale: 2 })");
  assert.deepEqual(await view(tab), { x: 50, y: 60, scale: 2 });
});

test("an author's text stays text in the page and in the picture", async (t) => {
  const tab = await openMap(t);
  await box(tab, "1").click();
  await tab.getByRole("button", { name: hostile }).click();
  assert.equal(await tab.locator(".text:visible").innerText(), hostile);
  assert.deepEqual([await tab.locator("img, a").count(), await tab.locator("script").count()], [0, 1]);
  const picture = await openMap(t, {}, "map.svg");
  assert.equal(await picture.locator("parsererror, script, img, a, b").count(), 0);
  assert.equal(await picture.locator(".node").count(), 5);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation in the ${colorScheme} map`, async (t) => {
    const tab = await openMap(t, { colorScheme });
    await box(tab, "1").click();
    await tab.evaluate(axe.source);
    const { violations } = await tab.evaluate("axe.run()");
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  });
}
