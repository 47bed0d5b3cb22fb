// A fight, which stays on one screen from its opening to its last blow.

import { el, gauge, isolated } from "./dom.js";
import { fill } from "./engine/words.js";

/** @import { Game } from "./engine/game.js" */
/** @import { Stop } from "./engine/types.js" */

/** @param {Stop} stop */
export const isAfterAttack = (stop) => stop.events[0]?.type === "round";

/**
 * The index of the stop at which the fight of stop `index` began. Outside a fight, it is `index`.
 * @param {Game} game
 * @param {number} index
 */
export function fightOpening({ book, history: { stops } }, index) {
  const { page } = stops[index];
  if (book.pages[page].fight === undefined) return index;
  while (stops[index - 1]?.page === page && !stops[index].events.some(({ type }) => type === "fight")) index--;
  return index;
}

/** @param {Game} game */
export const fightGoesOn = (game) => game.foe !== null && fightOpening(game, game.choicesTaken) < game.choicesTaken;

/**
 * How both sides stand. On a phone the sheet is out of view, so the reader's stamina is here too.
 * @param {Game} game
 */
export function drawFighters({ book, foe, stop: { slots } }) {
  if (!foe) return [];
  const [skill, stamina] = ["skill", "stamina"].map((stat) => book.variables.findIndex(({ name, shown }) => shown && name === stat));
  const fighters = [{ ...foe, kind: "foe" }];
  if (skill >= 0 && stamina >= 0) {
    const full = slots[book.variables[stamina].cap ?? -1] ?? book.slots[stamina][1];
    fighters.unshift({ name: book.words.you, skill: slots[skill], stamina: slots[stamina], full, kind: "good" });
  }
  return fighters.map((one) => {
    const figures = fill(book.words.foe, { ...one, foe: one.name });
    return el("p", { class: `fighter ${one.kind}` }, isolated(figures), gauge(one.stamina, one.full));
  });
}
