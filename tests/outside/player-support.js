// A reader of the web player, in Chromium and in Firefox. Playwright needs its own build of Firefox, so these use Puppeteer.
/* global document, innerHeight, window */

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { findProgram, gamebook, scratch } from "./support.js";

const PATIENCE = 60_000;

export const cellar = `@title The Cellar
@id cellar
@stat coins 0..9 = 3 "Coins"

#stairs The Stairs
It is dark.
.cellar Go down @set coins += 4

#cellar Below
It is damp.
.passage Walk on

#passage The Passage
It is long.
.out Leave

#out
Daylight.
@win
`;

export function exportPlayer(folder, book) {
  const file = path.join(folder, "game.html");
  gamebook("export", book, "--format", "web", "-o", file);
  return pathToFileURL(file).href;
}

/** Writes and exports a book, over any earlier one in the folder. */
export function publish(folder, text) {
  fs.writeFileSync(path.join(folder, "game.book"), text);
  return exportPlayer(folder, path.join(folder, "game.book"));
}

/** Declares the same tests for each browser. They get `open(t, address, options)`, which gives a Reader with storage of its own. */
export function inEachBrowser(declare, colorScheme = "light") {
  const setups = {
    Chromium: { browser: "chrome", program: "chromium", args: ["--no-sandbox", "--disable-quic"] },
    // Firefox takes its colour scheme only at launch.
    Firefox: { browser: "firefox", program: "firefox-esr", extraPrefsFirefox: { "ui.systemUsesDarkTheme": Number(colorScheme === "dark") } },
  };
  for (const [name, { program, ...setup }] of Object.entries(setups)) {
    describe(name, () => {
      let browser;
      before(async () => (browser = await puppeteer.launch({ ...setup, executablePath: findProgram(program), timeout: PATIENCE })));
      after(() => browser?.close());
      declare(async (t, address, options) => {
        const downloadPath = scratch(t);
        const context = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath } });
        const errors = [];
        t.after(async () => {
          await context.close();
          assert.deepEqual(errors, []);
        });
        const media = name === "Chromium" && [{ name: "prefers-color-scheme", value: colorScheme }];
        return Reader.open({ context, downloadPath, errors, media, ...options }, address);
      });
    });
  }
}

/** Runs in the page. Its longer timers run only when a test lets time pass, so a busy machine changes nothing. */
function holdClock() {
  const [set, clear, timers] = [window.setTimeout, window.clearTimeout, new Map()];
  let [now, lastId] = [0, 0];
  window.setTimeout = (run, delay = 0) => {
    if (delay < 200) return set(run, delay);
    timers.set(--lastId, { run, due: now + delay });
    return lastId;
  };
  window.clearTimeout = (id) => timers.delete(id) || clear(id);
  window.passTime = (span) => {
    now += span;
    for (const [id, { run, due }] of [...timers]) if (due <= now && timers.delete(id)) run();
  };
}

/** One tab, at a phone's size unless told otherwise. Any script error, or refusal by the page's security policy, fails the test. */
class Reader {
  static async open(profile, address) {
    const { context, errors, media, setUp, width = 360, height = 640 } = profile;
    const tab = await context.newPage();
    tab.setDefaultTimeout(PATIENCE);
    tab.on("pageerror", (error) => errors.push(error.message));
    tab.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await tab.setViewport({ width, height, hasTouch: true });
    if (media) await tab.emulateMediaFeatures(media);
    await tab.evaluateOnNewDocument(holdClock);
    if (setUp) await tab.evaluateOnNewDocument(setUp);
    await tab.goto(address);
    return Object.assign(new Reader(), { tab, profile });
  }

  /** Another tab of the same browser. */
  openAgain() {
    return Reader.open(this.profile, this.tab.url());
  }

  wait(span = 1000) {
    return this.tab.evaluate((span) => window.passTime(span), span);
  }

  /** The middle of the last button of that name, which is scrolled into view if it has to be. */
  find(name) {
    return this.tab.evaluate((name) => {
      const button = [...document.querySelectorAll("button, label")].findLast(({ textContent }) => textContent.startsWith(name));
      if (!button) throw new Error(`no button says ${name}`);
      button.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = button.getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    }, name);
  }

  tap({ x, y }) {
    return this.tab.touchscreen.tap(x, y);
  }

  /** Presses buttons in turn, with a pause after each. */
  async press(...names) {
    for (const name of names) {
      const { x, y } = await this.find(name);
      await this.tab.mouse.click(x, y);
      await this.wait();
    }
  }

  /** Types numbers in turn, with a pause after each. */
  async type(...numbers) {
    for (const number of numbers) {
      await this.tab.keyboard.type(`${number}`);
      await this.wait();
    }
  }

  texts(selector) {
    return this.tab.evaluate((selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent), selector);
  }

  shown() {
    return this.tab.evaluate("document.querySelector('.play, .cover').innerText");
  }

  box(selector) {
    return this.tab.evaluate((selector) => document.querySelector(selector).getBoundingClientRect().toJSON(), selector);
  }

  /** Whether all of an element is in the window, and nothing is drawn over its top. */
  sees(selector) {
    return this.tab.evaluate((selector) => {
      const element = document.querySelector(selector);
      const { top, bottom, x, width } = element.getBoundingClientRect();
      const front = document.elementsFromPoint(x + width / 2, top + 2).find((found) => !found.matches(".shield"));
      return top > -1 && bottom < innerHeight + 1 && element.contains(front);
    }, selector);
  }

  choicesTaken() {
    return this.tab.evaluate("gamebook.game.choicesTaken");
  }

  stored() {
    return this.tab.evaluate("Object.fromEntries(Object.entries(localStorage))");
  }

  async download() {
    const folder = this.profile.downloadPath;
    await this.press("Download save");
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(50)) {
      const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
      if (files.length === 1 && files[0].endsWith(".save.json") && fs.statSync(files[0]).size) return files[0];
    }
    assert.fail("nothing was downloaded");
  }

  /** Picks a file, and waits for the player's answer: a question or a new screen. */
  async load(file) {
    const before = await this.tab.$("main");
    const [chooser] = await Promise.all([this.tab.waitForFileChooser(), this.press("Load save")]);
    await chooser.accept([file]);
    await this.tab.waitForFunction((main) => !main.isConnected || document.querySelector("dialog[open]"), { polling: 50 }, before);
  }
}
