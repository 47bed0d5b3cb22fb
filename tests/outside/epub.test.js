// E-books as epubcheck judges them, and the by-hand edition that they share with sites.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import axe from "axe-core";

import { writeBookWithHostilePicture, writeHostileBook } from "./hostile-book.js";
import { gamebook, launchChromium, openTab, scratch, serve } from "./support.js";

const browser = await launchChromium();
after(() => browser.close());

const UNROLLED = `@title <Keys> & "locks" ]]>
@item key

#hall
A key lies on the mat. See [the plan](<https://example.org/a b|c?d=1&e=%>).
.door Take it @gain key
.door Leave it

#door
The door is locked.
.garden Unlock it @if key
.hall Go back

#garden
Sunlight.
@win
`;

function assertValidEpub(t, book, ...flags) {
  const file = path.join(scratch(t), "book.epub");
  gamebook("export", book, "--format", "epub", "-o", file, ...flags);
  // Debian's `epubcheck` is a jar, which not every kernel is set up to run by itself.
  const jar = "/usr/share/java/epubcheck.jar";
  const java = ["-XX:TieredStopAtLevel=1", "-jar", jar, "--failonwarnings", "--locale", "en", file];
  const { status, error, stdout, stderr } = spawnSync("java", java, { encoding: "utf8" });
  assert.equal(status, 0, error ?? stderr);
  assert.match(stdout, /No errors or warnings detected/);
}

for (const sample of ["notice-to-quit", "exam-day", "sold-out", "hedge-maze"]) {
  test(`epubcheck passes ${sample}`, (t) => assertValidEpub(t, `sample:${sample}`));
}

test("epubcheck passes hostile text and ids", (t) => assertValidEpub(t, writeHostileBook(t)));

test("epubcheck passes hostile text by hand, with a secret", (t) =>
  assertValidEpub(t, writeHostileBook(t), "--by-hand", "--secret", "42"));

test("epubcheck passes a hostile picture", (t) => assertValidEpub(t, writeBookWithHostilePicture(t)));

test("epubcheck passes an unrolled book", (t) =>
  assertValidEpub(t, path.join(scratch(t, { "keys.book": UNROLLED }), "keys.book")));

for (const [colorScheme, ...flags] of [["light"], ["dark", "--secret", "42"]]) {
  test(`a by-hand site has no dead link, and is accessible: ${[colorScheme, ...flags].join(" ")}`, async (t) => {
    const folder = path.join(scratch(t), "site");
    gamebook("export", "sample:notice-to-quit", "--format", "site", "-o", folder, ...flags);
    const files = fs.readdirSync(folder);
    const pages = files.filter((file) => file.endsWith(".html"));
    const read = (page) => fs.readFileSync(path.join(folder, page), "utf8");
    const targets = pages.flatMap((page) => [...read(page).matchAll(/href="([^":]+)"/g)].map((found) => found[1]));
    assert.ok(targets.length > pages.length);
    assert.deepEqual(targets.filter((target) => !files.includes(target)), []);

    const address = await serve(t, folder);
    const tab = await openTab(t, browser, { colorScheme, viewport: { width: 320, height: 800 } });
    for (const kind of ["cover", "guide", "form", "rule", "options", "stat-block", "ending"]) {
      const page = pages.find((page) => read(page).includes(`gamebook-${kind}"`));
      assert.ok(page, kind);
      await tab.goto(`${address}/${page}`);
      await tab.evaluate(axe.source);
      assert.deepEqual(await tab.evaluate("axe.run().then((found) => found.violations)"), [], kind);
      assert.equal(await tab.evaluate("document.documentElement.scrollWidth"), 320, kind);
    }
  });
}
