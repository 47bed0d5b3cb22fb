// The steps that add a stop to a game's history. In a rerun the same dice fall, and no effect happens twice.

import { Roller } from "./dice.js";
import { evaluate } from "./formulas.js";
import { Machine, firstSlots } from "./machine.js";

/** @import { Dice, Die, History, Sheet, Stop } from "./types.js" */

/** @param {History} history */
export const lastStop = ({ stops }) => stops[stops.length - 1];

/**
 * @param {History} history
 * @param {Stop} stop
 */
export function arrive(history, stop) {
  history.stops.push(stop);
  for (const page of stop.left) history.left.add(page);
}

/**
 * Also notes the start values in the history.
 * @param {History} history
 * @param {Roller} roller
 */
export function firstStop(history, roller) {
  const machine = new Machine(history, { page: -1, slots: firstSlots(history.book, history.settings) }, roller);
  const stop = machine.run(() => 0);
  history.start = machine.start;
  return stop;
}

/**
 * @param {History} history
 * @param {number} number
 * @param {Roller} roller
 * @returns {Stop}
 */
export function stopAfter(history, number, roller) {
  const stop = lastStop(history);
  const next = new Machine(history, stop, roller).run(() => history.book.choices[stop.offered[number - 1]][0]);
  return { ...next, by: number, taken: stop.labels[number - 1] };
}

/**
 * Runs `play` so that each roll gets the dice that it had among `rolled`.
 * @param {Dice} dice
 * @param {Die[]} rolled
 * @param {(roller: Roller) => Stop} play
 */
export function rerun(dice, rolled, play) {
  const roller = new Roller(dice, rolled);
  const stop = play(roller);
  // Only now is it known which rolls are gone, and so whose dice a reworded roll may have.
  return roller.earlier.length ? play(new Roller(dice, rolled, roller.earlier)) : stop;
}

/**
 * @param {number[]} slots
 * @param {Iterable<[number, number]>} values
 */
export function withValues(slots, values) {
  const copy = [...slots];
  for (const [slot, value] of values) copy[slot] = value;
  return copy;
}

/**
 * @param {Stop} stop
 * @param {Sheet} sheet
 */
export const holds = ({ slots }, sheet) => [...sheet].every(([slot, value]) => slots[slot] === value);

/**
 * A page on which the reader stands, with the text and choices that it now has.
 * @param {History} history
 * @param {{page: number, slots: number[], sheet: Sheet, before: Sheet, dice: Dice, rolled: Die[]}} visit
 *   The variables of `sheet` must keep their values, and `before` has what the page's effects had changed.
 */
export function showAgain(history, { page, slots, sheet, before, dice, rolled }) {
  const fromTop = (/** @type {[number, number][]} */ undone, /** @type {Sheet} */ pinned) =>
    rerun(dice, rolled, (roller) => {
      const machine = new Machine(history, { page, slots: withValues(slots, undone) }, roller, pinned);
      return machine.run(() => machine.enter());
    });
  const plain = fromTop([...before], new Map());
  if (!plain.passed.size && holds(plain, sheet)) return plain;
  // The effects would now give another sheet, so each is made to give the reader's own.
  const stop = fromTop([...before].filter(([slot, value]) => plain.slots[slot] !== value), sheet);
  if (!stop.passed.size) stop.slots = withValues(stop.slots, sheet);
  return stop;
}

/**
 * The choices between two rounds of a fight.
 * @param {History} history
 * @param {number} fight
 * @param {{page: number, slots: number[]}} place
 * @param {Dice} dice
 */
export const resumeFight = (history, fight, place, dice) => new Machine(history, place, new Roller(dice, [])).run(() => history.book.fights[fight].resume);

/**
 * @param {History} history
 * @param {number} slot
 * @param {number} value
 * @returns {Stop}
 */
export function stopAfterSetting(history, slot, value) {
  const [{ book }, stop] = [history, lastStop(history)];
  const { page, dice, arrival } = stop;
  const slots = withValues(stop.slots, [[slot, value]]);
  const [{ cap }, { fight }] = [book.variables[slot], book.pages[page]];
  if (cap !== null) slots[cap] = Math.max(slots[cap], value);
  const fired = book.watches.find(([test]) => {
    try {
      return !evaluate(book, test, stop.slots) && evaluate(book, test, slots);
    } catch {
      return false;
    }
  });
  let next;
  if (fired) {
    const machine = new Machine(history, { page, slots }, new Roller(dice, []));
    next = machine.run(() => machine.go(fired[1]));
  } else if (fight !== undefined && !arrival) next = resumeFight(history, fight, { page, slots }, dice);
  else {
    const before = new Map(arrival?.before);
    before.delete(slot);
    const sheet = new Map(book.variables.map((_, slot) => [slot, slots[slot]]));
    next = showAgain(history, { page, slots, sheet, before, dice, rolled: stop.rolled.slice(arrival?.dice) });
  }
  return { ...next, dice, set: [slot, value] };
}
