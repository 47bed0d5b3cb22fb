// A book whose text and ids mean something to HTML, Liquid, Markdown, YAML or a file system.

import assert from "node:assert/strict";
import path from "node:path";

import { crawl, scratch } from "./support.js";

const lines = [
  "<script>document.title = 'ran'</script>",
  "{{ x }} {% raw %} {% endraw %} {% include nothing %}",
  "---",
  "*stars* _bars_ `ticks` [a](b) # &amp; \\ \"quoted\" it's -- é…",
  "{:/} {::nomarkdown} </div> <!-- $$x$$",
];
const label = lines.join(" ");
const ids = ["1", "../x", "index", "A", "a", "CON", "_hidden", ".dot", "洞窟", "long".repeat(80)];

/** Writes the book, and gives its path. */
export function writeHostileBook(t) {
  const next = (index) => ids.slice(index + 1, index + 2).map((target) => [target, label]);
  const pages = Object.fromEntries(ids.map((id, index) => [id, { text: lines.join("\n"), next: next(index) }]));
  return path.join(scratch(t, { "hostile.json": JSON.stringify(pages) }), "hostile.json");
}

/** Reads the whole book from its cover, and checks that all of it is as typed. */
export async function assertAsTyped(tab, cover) {
  let labels = 0;
  const visited = await crawl(tab, cover, async () => {
    assert.equal(await tab.locator("script").count(), 0);
    if (tab.url() === cover) return;
    assert.equal(await tab.locator(".gamebook-prose").innerText(), lines.join("\n"));
    for (const shown of await tab.locator(".gamebook-choices a").allInnerTexts()) {
      assert.equal(shown, label);
      labels += 1;
    }
  });
  assert.deepEqual([visited, labels], [ids.length + 1, ids.length - 1]);
}

const run = "console.log('ran')";

/** A green label written as HTML, as draw.io writes them, among several ways to run a script or load a file. */
const hostilePicture = `<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" width="200" height="80" viewBox="-10 -10 200 80" onload="${run}">
<script>${run}</script>
<image href="tracker.png" width="1" height="1" onerror="${run}"/>
<a href="javascript:${run}"><rect x="-10" y="-10" width="200" height="80" fill="white"/></a>
<switch>
<foreignObject width="180" height="60">
<div xmlns="http://www.w3.org/1999/xhtml" style="font: bold 24px sans-serif; color: lime">The flooded crypt</div>
<iframe xmlns="http://www.w3.org/1999/xhtml" hidden="" srcdoc="&lt;script>${run}&lt;/script>"/>
</foreignObject>
<text y="20">The flo...</text>
</switch>
</svg>`;

/** Writes a book that shows a hostile picture, `plan.svg`, and gives its path. */
export function writeBookWithHostilePicture(t) {
  const files = { "plan.book": "@cover plan.svg\n#a\n![A plan](plan.svg)\n@win", "plan.svg": hostilePicture };
  return path.join(scratch(t, files), "plan.book");
}
