// The screen of a game under way.

import { button, el, gauge, isolated } from "./dom.js";
import { fill } from "./engine/words.js";
import { drawFighters, fightOpening, isAfterAttack } from "./fight.js";
import { drawLabel } from "./prose.js";
import { drawStop } from "./story.js";

/** @import { Game } from "./engine/game.js" */
/** @typedef {Record<"undo" | "restart" | "download" | "load" | "readBack", () => void> & {choose: (number: number) => void}} Actions */

/** The earlier rounds of a longer fight are left to the story so far, so that each turn stays quick. */
const ROUNDS_SHOWN = 50;

/**
 * @param {Game} game
 * @param {HTMLElement} notes
 * @param {Actions} actions
 */
export function drawPlay(game, notes, actions) {
  const { book, stop } = game;
  const scenario = book.scenarios.find(({ key }) => key === game.scenario);
  const reminder = scenario && el("p", { class: "reminder" }, isolated(fill(book.words.scenario, { name: scenario.name })));
  if (scenario?.about && !game.choicesTaken) reminder?.append(el("i", {}, isolated(scenario.about)));
  const readBack = game.choicesTaken > 0 && button("tool", book.words.story_so_far, actions.readBack);
  return el(
    "div",
    { class: "play" },
    el("header", {}, el("div", {}, el("h1", {}, book.title), reminder), readBack),
    el(
      "main",
      { tabindex: -1 },
      el("div", { class: game.foe ? "scene fighting" : "scene" }, drawScene(game, notes)),
      stop.outcome ? drawEnding(game, actions) : [...drawFighters(game), drawChoices(game, actions)],
    ),
    el("div", { class: "margin" }, drawSheet(game), drawTools(game, actions)),
  );
}

/**
 * The latest stop, after those of the fight that it goes on with or ends.
 * @param {Game} game
 * @param {HTMLElement} notes
 */
function drawScene(game, notes) {
  const last = game.choicesTaken;
  const first = fightOpening(game, last && isAfterAttack(game.stop) ? last - 1 : last);
  const latest = el("div", { class: "latest", tabindex: -1 }, notes, drawStop(game, last, first < last));
  if (first === last) return [latest];
  const from = Math.max(first + 1, last - ROUNDS_SHOWN);
  const past = el("div", { class: "past" }, drawStop(game, first, false), from > first + 1 && el("p", { class: "roll" }, "…"));
  for (let index = from; index < last; index++) past.append(drawStop(game, index, true));
  return [past, latest];
}

/**
 * A choice that a fight no longer offers leaves its outline, so that the next one doesn't slide under the finger.
 * @param {Game} game
 * @param {Actions} actions
 */
function drawChoices(game, actions) {
  const { book, stop, history } = game;
  const stops = history.stops.slice(fightOpening(game, game.choicesTaken));
  const choices = [...new Map(stops.flatMap(({ offered, labels }) => offered.map((id, index) => [id, labels[index]])))];
  const items = choices.sort(([a], [b]) => a - b).map(([id, runs]) => {
    const number = stop.offered.indexOf(id) + 1;
    if (!number) return el("li", { class: "choice spent", "aria-hidden": "true" }, drawLabel(runs, book));
    const choice = button("choice", drawLabel(runs, book), () => actions.choose(number));
    choice.dataset.number = `${number}`;
    return el("li", {}, choice);
  });
  return el("nav", { "aria-label": book.words.choices }, el("ol", {}, items));
}

/**
 * @param {Game} game
 * @param {Actions} actions
 */
function drawEnding({ book: { words }, stop: { outcome, fault, detail } }, actions) {
  /** @type {Record<string, string>} */
  const headings = { win: words.you_win, lose: words.you_lose, end: words.the_end };
  /** @type {Record<string, string>} */
  const faults = { "missing-page": words.not_written, arithmetic: words.arithmetic_fault, limit: words.limit_fault };
  const heading = headings[`${outcome}`];
  return el(
    "div",
    { class: `ending ${outcome}` },
    heading && el("h2", {}, heading),
    el("p", {}, isolated(heading ? detail : (faults[`${fault}`] ?? words.stuck))),
    button("primary", words.start_again, actions.restart),
  );
}

/** @param {Game} game */
function drawSheet(game) {
  const { words } = game.book;
  const { stats, items, hasItems } = game.sheet();
  if (!stats.length && !hasItems) return null;
  const rows = stats.map(({ label, value, cap }) => {
    const figure = el("bdi", { dir: "ltr" }, el("b", {}, `${value}`), cap !== null && ` / ${cap}`);
    return el("div", {}, el("dt", {}, label), el("dd", {}, figure, cap !== null && gauge(value, cap)));
  });
  const carried = items.length ? el("ul", {}, items.map((item) => el("li", {}, item))) : el("i", {}, words.nothing);
  return el(
    "aside",
    { "aria-label": words.sheet },
    el("h2", {}, words.sheet),
    rows.length > 0 && el("dl", {}, rows),
    hasItems && [el("h3", {}, words.carrying), carried],
  );
}

/**
 * @param {Game} game
 * @param {Actions} actions
 */
function drawTools(game, actions) {
  const { words } = game.book;
  const undo = button("tool", words.undo, actions.undo);
  undo.disabled = !game.canUndo;
  return el(
    "footer",
    {},
    game.undoIsOn && undo,
    button("tool", words.start_again, actions.restart),
    button("tool", words.download_save, actions.download),
    button("tool", words.load_save, actions.load),
  );
}
