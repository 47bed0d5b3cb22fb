import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { assertAsTyped, writeBookWithHostilePicture, writeHostileBook } from "./hostile-book.js";
import { follow, gamebook, launchChromium, openTab, root, scratch, serve } from "./support.js";

const sample = path.join(root, "books/exam-day.txt");
const browser = await launchChromium();
after(() => browser.close());

function exportSite(t, book, ...flags) {
  const folder = path.join(scratch(t), "site");
  gamebook("export", book, "--format", "site", "-o", folder, ...flags);
  return folder;
}

const onDisk = (folder, file = "index.html") => pathToFileURL(path.join(folder, file)).href;

/** Takes the first choice until the story ends, then starts again. Gives the files on the way. */
async function clickThrough(tab, cover) {
  await tab.goto(cover);
  await follow(tab, tab.getByRole("link", { name: "Begin" }));
  const route = [tab.url()];
  const choices = tab.getByRole("navigation", { name: "Choices" }).getByRole("link");
  while ((await choices.count()) > 0) {
    await follow(tab, choices.first());
    assert.ok(!route.includes(tab.url()), "the first choices go round in a loop");
    route.push(tab.url());
  }
  assert.match(await tab.getByRole("heading", { level: 2 }).innerText(), /^(You win|You lose|The end)$/);
  await follow(tab, tab.getByRole("link", { name: "Start again" }));
  assert.equal(tab.url(), route[0]);
  return route.map((address) => path.posix.basename(address));
}

test("a reader clicks to an ending from disk, with JavaScript off", async (t) => {
  const tab = await openTab(t, browser, { javaScriptEnabled: false });
  const route = await clickThrough(tab, onDisk(exportSite(t, sample)));
  assert.deepEqual(route.slice(0, 2), ["1.html", "2.html"]);
});

test("a reader clicks to an ending of a secret site under a sub-path", async (t) => {
  const address = await serve(t, exportSite(t, sample, "--secret", "42"), "/some/where");
  const route = await clickThrough(await openTab(t, browser), `${address}/`);
  assert.equal(route[0], "e0c641195b27425bb056ac56f8953d24.html");
  route.forEach((file) => assert.match(file, /^[0-9a-f]{32}\.html$/));
});

test("hostile text comes out as typed", async (t) => {
  await assertAsTyped(await openTab(t, browser), onDisk(exportSite(t, writeHostileBook(t))));
});

/** How many pixels of the window are the green of the hostile picture's label. */
async function greenPixels(tab, blank) {
  const shot = `data:image/png;base64,${(await tab.screenshot()).toString("base64")}`;
  return blank.evaluate(async (address) => {
    const bitmap = await globalThis.createImageBitmap(await (await fetch(address)).blob());
    const canvas = new globalThis.OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    canvas.drawImage(bitmap, 0, 0);
    const { data } = canvas.getImageData(0, 0, bitmap.width, bitmap.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff00ff00).length;
  }, shot);
}

test("an SVG shows its labels, and runs and loads nothing, in a page or opened alone", async (t) => {
  const book = writeBookWithHostilePicture(t);
  const site = exportSite(t, book);
  const [tab, blank] = [await openTab(t, browser, { viewport: { width: 400, height: 400 } }), await openTab(t, browser)];
  const deeds = new Set();
  tab.on("console", (message) => message.text() === "ran" && deeds.add("script"));
  tab.on("request", (request) => request.url().endsWith("tracker.png") && deeds.add("request"));

  const picture = fs.readdirSync(site).find((file) => file.endsWith(".svg"));
  for (const file of ["a.html", picture]) {
    await tab.goto(onDisk(site, file));
    assert.ok((await greenPixels(tab, blank)) > 200, file);
  }
  await tab.mouse.click(190, 70);
  await tab.goto(onDisk(site, "a.html"));
  assert.deepEqual(await tab.locator("img").evaluate((image) => [image.naturalWidth, image.naturalHeight]), [200, 80]);
  assert.deepEqual([...deeds], []);

  // The author's own file does both, so the test can tell.
  await tab.goto(onDisk(path.dirname(book), "plan.svg"));
  assert.deepEqual([...deeds].sort(), ["request", "script"]);
});

for (const [colorScheme, width] of [["light", 320], ["dark", 1280]]) {
  test(`pages are accessible and fit the window: ${colorScheme}, ${width} pixels`, async (t) => {
    const address = await serve(t, exportSite(t, sample));
    const tab = await openTab(t, browser, { colorScheme, viewport: { width, height: 800 } });
    for (const file of ["index.html", "1.html", "4.html"]) {
      await tab.goto(`${address}/${file}`);
      await tab.evaluate(axe.source);
      assert.deepEqual(await tab.evaluate("axe.run().then((found) => found.violations)"), [], file);
      assert.equal(await tab.evaluate("document.documentElement.scrollWidth"), width, file);
    }
  });
}
