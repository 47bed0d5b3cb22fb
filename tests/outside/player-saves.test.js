// The web player loses no progress.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { cellar, inEachBrowser, publish } from "./player-support.js";
import { scratch } from "./support.js";

const KEY = "gamebook:cellar";
/** A tab learns of another's game when it comes to the front. Two windows side by side never do, and nor does this one. */
const SIDE_BY_SIDE = "Object.defineProperty(document, 'hidden', { value: true })";

const titleOf = async (reader) => (await reader.texts("main .story h2")).join();

/** Storage reaches other tabs a moment after it is written. */
async function switchTabs(from, to) {
  const save = (await from.stored())[KEY];
  await to.tab.waitForFunction((key, save) => localStorage.getItem(key) === save, { polling: 50 }, KEY, save);
  await to.tab.bringToFront();
}

inEachBrowser((open) => {
  async function goDown(t, options) {
    const folder = scratch(t, { "bad.json": "{" });
    const reader = await open(t, publish(folder, cellar), options);
    await reader.press("Begin", "Go down");
    return { reader, folder };
  }

  test("starting again asks first, and the game can be got back on a later visit", async (t) => {
    const { reader } = await goDown(t);
    await reader.press("Start again", "Keep playing");
    assert.equal(await titleOf(reader), "Below");
    await reader.press("Start again", "Start again", "Begin", "Go down", "Walk on");
    await reader.tab.reload();
    for (const [place, count] of [["Below", 1], ["The Passage", 2]]) {
      await reader.press("Games set aside (1)");
      assert.match((await reader.texts(".games li")).join(), new RegExp(`^${place}Choices made: ${count}`));
      await reader.press("Resume");
      assert.equal(await titleOf(reader), place);
    }
  });

  test("a game set aside is deleted only after a question", async (t) => {
    const { reader } = await goDown(t);
    await reader.press("Start again", "Start again", "Games set aside", "Delete", "Keep it");
    assert.equal(Object.keys(await reader.stored()).length, 1);
    await reader.tab.waitForFunction("document.querySelectorAll('dialog').length === 1");
    await reader.press("Delete", "Delete");
    assert.deepEqual([await reader.stored(), await reader.texts("dialog, .wide")], [{}, []]);
  });

  test("of the games that ended the last five stay, and an unfinished one always does", async (t) => {
    const { reader } = await goDown(t);
    await reader.press("Start again", "Start again");
    for (let games = 0; games < 6; games += 1) {
      await reader.press("Begin");
      await reader.type(1, 1, 1);
      await reader.press("Start again");
    }
    await reader.press("Games set aside");
    assert.deepEqual(await reader.texts(".games li > bdi"), [...Array(5).fill("Daylight."), "Below"]);
  });

  test("Load save asks before it replaces a game, and sets that game aside", async (t) => {
    const { reader } = await goDown(t);
    const file = await reader.download();
    await reader.press("Walk on");
    const saves = await reader.stored();
    await reader.load(file);
    await reader.press("Keep playing");
    assert.deepEqual([await titleOf(reader), await reader.stored()], ["The Passage", saves]);
    await reader.load(file);
    await reader.press("Load save");
    assert.equal(await titleOf(reader), "Below");
    await reader.press("Games set aside", "Resume");
    assert.equal(await titleOf(reader), "The Passage");
  });

  test("a choice or an undo in an older tab brings up the newer game, and overwrites nothing", async (t) => {
    const { reader: older } = await goDown(t, { setUp: SIDE_BY_SIDE });
    const newer = await older.openAgain();
    for (const [played, stale, count] of [["Walk on", "Walk on", 2], ["Leave", "Undo", 3]]) {
      await switchTabs(older, newer);
      await newer.press(played);
      const saves = await newer.stored();
      await switchTabs(newer, older);
      await older.press(stale);
      assert.deepEqual([await older.choicesTaken(), await older.stored()], [count, saves]);
      assert.match((await older.texts(".notes"))[0], /another tab/);
      assert.deepEqual([await older.sees(".notes"), await older.texts(".wide")], [true, []]);
    }
  });

  test("a tab that comes to the front catches up, and sets aside what the other took back", async (t) => {
    const { reader: older } = await goDown(t);
    const newer = await older.openAgain();
    await newer.press("Undo");
    await switchTabs(newer, older);
    // Not every browser without a screen hides its other tabs.
    await older.tab.waitForFunction("!document.hidden && document.dispatchEvent(new Event('visibilitychange'))");
    assert.equal(await titleOf(older), "The Stairs");
    await older.press("Games set aside", "Resume");
    assert.equal(await titleOf(older), "Below");
  });

  test("Begin on a cover left open sets aside the game of another tab", async (t) => {
    const older = await open(t, publish(scratch(t), cellar), { setUp: SIDE_BY_SIDE });
    const newer = await older.openAgain();
    await newer.press("Begin", "Go down");
    await switchTabs(newer, older);
    await older.press("Begin", "Games set aside", "Resume");
    assert.equal(await titleOf(older), "Below");
  });

  test("a save outlives a republished book, and one that is cut short is kept as it was", async (t) => {
    const folder = scratch(t);
    const reader = await open(t, publish(folder, cellar.replace("Walk on", "Walk on\n.out Climb out")));
    await reader.press("Begin", "Go down", "Walk on");
    const save = (await reader.stored())[KEY];
    publish(folder, cellar.replace(/\.passage Walk on[^]*\.out Leave/, ".out Climb out").replace("Daylight", "Moonlight"));
    await reader.tab.reload();
    assert.deepEqual([await titleOf(reader), await reader.sees(".notes p"), await reader.stored()], ["Below", true, { [KEY]: save }]);
    await reader.press("Climb out");
    assert.match(await reader.shown(), /Moonlight[^]*You win/);
    publish(folder, cellar);
    await reader.tab.reload();
    assert.ok(Object.values(await reader.stored()).includes(save));
  });

  test("a stored save that will not load can be downloaded, and a bad file changes nothing", async (t) => {
    const { reader, folder } = await goDown(t);
    await reader.tab.evaluate((key) => localStorage.setItem(key, "garbled"), KEY);
    await reader.tab.reload();
    assert.match(await reader.shown(), /damaged/);
    await reader.press("Begin", "Go down");
    const saves = await reader.stored();
    await reader.load(path.join(folder, "bad.json"));
    assert.match(await reader.shown(), /damaged[^]*It is damp/);
    assert.deepEqual([await reader.sees(".notes"), await reader.stored()], [true, saves]);
    await reader.tab.reload();
    await reader.press("Games set aside");
    assert.deepEqual(await reader.texts(".games button"), ["Download save", "Delete"]);
    assert.equal(fs.readFileSync(await reader.download(), "utf8"), "garbled");
  });

  test("a save that can't be drawn, even at an earlier stop, is not stored", async (t) => {
    const book = cellar.replace("It is damp.", "> It is damp.");
    const reader = await open(t, publish(scratch(t), book));
    await reader.press("Begin", "Go down", "Walk on");
    const file = await reader.download();
    await reader.press("Undo", "Undo");
    const saves = await reader.stored();
    await reader.tab.evaluate(`const create = document.createElement.bind(document);
      document.createElement = (tag) => create(tag === "blockquote" ? "not a tag" : tag); 0`);
    await reader.load(file);
    assert.match(await reader.shown(), /damaged[^]*It is dark/);
    assert.deepEqual(await reader.stored(), saves);
  });

  for (const [state, setUp] of Object.entries({
    blocked: "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })",
    full: "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
  })) {
    test(`when storage is ${state}, the warning stays in view and a game set aside lasts the visit`, async (t) => {
      const reader = await open(t, publish(scratch(t), cellar.replace("It is damp.", "It is damp.\n\n".repeat(40))), { setUp });
      await reader.press("Begin", "Go down");
      assert.match((await reader.texts("[role=alert]"))[0], /won’t keep your place/);
      assert.ok(await reader.sees("[role=alert]"));
      await reader.find("Walk on");
      assert.ok(await reader.sees("[role=alert]"));
      await reader.press("Start again", "Start again", "Games set aside", "Resume");
      assert.equal(await titleOf(reader), "Below");
    });
  }

  test("storage with no room for a second game keeps the first, until that is deleted", async (t) => {
    const { reader } = await goDown(t);
    const save = (await reader.stored())[KEY];
    await reader.tab.evaluate(() => {
      let filler = "";
      for (let size = 1 << 23; size > 32; size >>= 1) {
        try {
          localStorage.setItem("filler", filler + "x".repeat(size));
          filler += "x".repeat(size);
        } catch {
          // A smaller piece may still fit.
        }
      }
      localStorage.setItem("filler", filler.slice(100));
    });
    await reader.press("Start again", "Start again", "Begin");
    assert.ok(await reader.sees("[role=alert]"));
    assert.ok(await reader.tab.evaluate((save) => Object.values(localStorage).includes(save), save));
    await reader.press("Games set aside", "Delete", "Delete");
    assert.deepEqual(await reader.texts("[role=alert]"), [""]);
    await reader.tab.reload();
    assert.equal(await titleOf(reader), "The Stairs");
  });

  test("the preview's game is shown with no question, sets nothing aside and gives way to no tab", async (t) => {
    const setUp = "window.turns = []; addEventListener('gamebook-turn', ({ detail }) => turns.push(detail.byReader))";
    const { reader, folder } = await goDown(t, { setUp });
    publish(folder, cellar.replace("0..9", "0..5"));
    await reader.tab.reload();
    assert.deepEqual(await reader.texts(".wide"), ["Games set aside (1)"]);
    const playElsewhere = (choices) => reader.tab.evaluate(`{
      const game = gamebook.Game.start(gamebook.game.book, { seed: 1n });
      for (const number of [${choices}]) game.choose(number);
      localStorage.setItem("${KEY}", game.save());
    }`);
    await playElsewhere([1, 1]);
    await reader.tab.evaluate("gamebook.show(gamebook.Game.start(gamebook.game.book, { seed: 2n }), [])");
    assert.deepEqual([await titleOf(reader), await reader.texts("dialog"), Object.keys(await reader.stored())], ["The Stairs", [], [KEY]]);
    await playElsewhere([1, 1, 1]);
    await reader.press("Go down");
    assert.deepEqual([await titleOf(reader), await reader.tab.evaluate("turns")], ["Below", [false, false, true]]);
  });
});
