// The player's entry: holds the game, and redraws the page after each thing that the reader does.

import { drawCover } from "./cover.js";
import { button, el, isolated } from "./dom.js";
import { Game } from "./engine/game.js";
import { narrate } from "./engine/words.js";
import { listenForNumbers } from "./keys.js";
import { drawPlay } from "./play.js";
import { downloadSave, openStored, pickSaveFile, writeStored } from "./storage.js";

/** @type {import("./engine/types.js").Book} */
let openBook = JSON.parse(document.getElementById("book")?.textContent ?? "");
/** @type {Game | null} */
let openGame = null;
let isKept = true;

const stage = el("div", {});
const announcer = el("div", { class: "unseen", role: "status" });

const readerActions = {
  /** @param {string} [scenario] */
  begin(scenario) {
    const asked = new URLSearchParams(location.search).get("seed") ?? "";
    const seed = /^\d+$/.test(asked) ? BigInt.asUintN(64, BigInt(asked)) : crypto.getRandomValues(new BigUint64Array(1))[0];
    turnTo(Game.start(openBook, { seed, scenario }));
  },

  /** @param {number} number */
  choose(number) {
    const game = openGame;
    if (!game) return;
    game.choose(number);
    const { events } = game.stop;
    if (!game.foe || events[0]?.type !== "round") return turnTo(game);
    // While a fight goes on, focus stays on Attack and the round is read out.
    adopt(game, [], true);
    stage.querySelector("nav")?.querySelector("button")?.focus();
    announce(events.map((event) => (event.type === "text" ? event.runs.map((run) => run.text).join("") : narrate(event, openBook.words))));
  },

  undo() {
    openGame?.undo();
    turnTo(openGame);
  },

  restart() {
    if (openGame?.stop.outcome || !openGame?.choicesTaken) return turnTo(null);
    const { words } = openBook;
    const dialog = el("dialog", { "aria-label": words.restart_confirm }, el("p", {}, isolated(words.restart_confirm)));
    dialog.append(button("tool", words.cancel, () => dialog.close()), button("primary", words.start_again, () => turnTo(null)));
    dialog.addEventListener("close", () => dialog.remove());
    stage.append(dialog);
    dialog.showModal();
  },

  download() {
    if (openGame) downloadSave(openBook, openGame.save());
  },

  load() {
    pickSaveFile(async (file) => {
      try {
        const { game, notes } = Game.load(openBook, await file.text());
        turnTo(game, notes);
      } catch (error) {
        tellRefusal(error);
        stage.querySelector(".notes")?.scrollIntoView({ block: "center" });
      }
    });
  },
};

/**
 * Shows a game, or the cover, and takes the reader to the top of it.
 * @param {Game | null} game
 * @param {string[]} notes
 */
function turnTo(game, notes = []) {
  const wasKept = isKept;
  adopt(game, notes, true);
  scrollTo(0, 0);
  stage.querySelector("main")?.focus({ preventScroll: true });
  announce([...notes, wasKept && !isKept ? openBook.words.storage_blocked : null]);
}

/**
 * @param {Game | null} game
 * @param {string[]} notes
 * @param {boolean} byReader
 */
function adopt(game, notes, byReader) {
  openBook = game?.book ?? openBook;
  isKept = writeStored(openBook, game && game.save());
  redraw(game, notes);
  tellTurn(byReader);
}

/** @param {boolean} byReader */
const tellTurn = (byReader) => dispatchEvent(new CustomEvent("gamebook-turn", { detail: { byReader } }));

/**
 * @param {Game | null} game
 * @param {string[]} notes
 */
function redraw(game, notes) {
  const box = el("div", { class: "notes" }, notes.map((note) => el("p", {}, isolated(note))));
  stage.replaceChildren(game ? drawPlay(game, box, readerActions) : drawCover(openBook, box, readerActions));
  if (!isKept) stage.querySelector("footer")?.prepend(el("p", {}, isolated(openBook.words.storage_blocked)));
  openGame = game;
}

/** @param {unknown} error */
function tellRefusal(error) {
  const reason = error instanceof Error ? error.message : openBook.words.save_damaged;
  redraw(openGame, [reason]);
  stage.querySelector("main")?.focus({ preventScroll: true });
  announce([reason]);
}

/** @param {(string | null | undefined)[]} sentences */
function announce(sentences) {
  announcer.replaceChildren(el("p", {}, sentences.filter(Boolean).join(" ")));
}

document.body.append(stage, announcer);
try {
  // Nothing is stored until the reader acts, so opening an old copy of the book cuts no save short.
  openStored(openBook, (save) => {
    const { game, notes } = Game.load(openBook, save);
    redraw(game, notes);
  });
  if (!openGame) redraw(null, []);
} catch (error) {
  tellRefusal(error);
}
listenForNumbers(() => openGame?.stop.labels.length ?? 0, readerActions.choose);

// The live preview drives the player through this.
Object.assign(window, {
  gamebook: {
    show: (/** @type {Game | null} */ game, notes = []) => adopt(game, notes, false),
    get game() {
      return openGame;
    },
    Game,
  },
});
if (openGame) tellTurn(false);
