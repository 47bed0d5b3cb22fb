// Lets the author change any stat, item or flag where the reader stands.

import { make, part } from "./dom.js";

/** @import { Game } from "../../gamebook-html/player/engine/game.js" */
/** @import { Book } from "../../gamebook-html/player/engine/types.js" */
/** @typedef {(name: string, value: number | boolean) => void} OnSet */

/** What the fields were made for. They are kept while that holds, so that typing and focus are not lost. */
let declared = "";

/**
 * @param {Game | null} game
 * @param {OnSet} onSet
 */
export function showSheet(game, onSet) {
  part("sheet").hidden = !game?.book.variables.length;
  if (!game) return;
  const { book, stop } = game;
  const declarations = JSON.stringify(book.variables.map(({ name, is_truth }, slot) => [name, is_truth, book.slots[slot]]));
  if (declarations !== declared) part("variables").replaceChildren(...book.variables.map((_, slot) => field(book, slot, onSet)));
  declared = declarations;
  for (const [slot, input] of part("variables").querySelectorAll("input").entries()) {
    if (input.type === "checkbox") input.checked = stop.slots[slot] !== 0;
    else input.value = String(stop.slots[slot]);
  }
}

/**
 * @param {Book} book
 * @param {number} slot
 * @param {OnSet} onSet
 */
function field(book, slot, onSet) {
  const [{ name, is_truth }, [min, max]] = [book.variables[slot], book.slots[slot]];
  const kind = is_truth ? { type: "checkbox" } : { type: "number", min, max, required: true };
  const input = /** @type {HTMLInputElement} */ (make("input", kind));
  input.addEventListener("change", () => {
    if (input.reportValidity()) onSet(name, is_truth ? input.checked : input.valueAsNumber);
  });
  return make("label", { title: name }, input, make("span", {}, name));
}
