// One reader's way through a book. It draws nothing.

import { capture } from "./capture.js";
import { Roller } from "./dice.js";
import { evaluate } from "./formulas.js";
import { arrive, firstStop, stopAfter, stopAfterSetting } from "./history.js";
import { defaultSettings, foeOf, slotFor } from "./machine.js";
import { restore } from "./restore.js";

/** @import { Book, Dice, History, Settings, Value } from "./types.js" */

export class Game {
  /** @param {History} history */
  constructor(history) {
    this.history = history;
    this.book = history.book;
  }

  /**
   * @param {Book} book
   * @param {{seed: bigint, scenario?: string | null, dice?: number[]}} setup The first dice show the faces in `dice`.
   */
  static start(book, { seed, scenario, dice = [] }) {
    const settings = defaultSettings(book);
    const picked = book.scenarios.find(({ key }) => key === scenario);
    if (picked) settings.scenario = { key: picked.key, changed: picked.changed };
    for (const [name, value] of Object.entries(picked?.options ?? {})) settings.options.set(name, value);
    return Game.begin(book, settings, { state: BigInt.asUintN(64, seed), queued: dice });
  }

  /**
   * @param {Book} book
   * @param {Settings} settings
   * @param {Dice} dice
   */
  static begin(book, settings, dice) {
    /** @type {History} */
    const history = { book, settings, seed: dice.state, start: [], stops: [], left: new Set() };
    arrive(history, firstStop(history, new Roller(dice)));
    return new Game(history);
  }

  /**
   * Goes on with a saved game. The notes say what had to be reconciled; an error's message is for the reader.
   * @param {Book} book
   * @param {string} text
   */
  static load(book, text) {
    const { history, notes } = restore(book, text);
    return { game: history.stops.length ? new Game(history) : Game.begin(book, history.settings, { state: history.seed, queued: [] }), notes };
  }

  get stop() {
    return this.history.stops[this.choicesTaken];
  }

  get choicesTaken() {
    return this.history.stops.length - 1;
  }

  get scenario() {
    return this.history.settings.scenario?.key ?? null;
  }

  get undoIsOn() {
    return this.history.settings.options.get("undo") === true;
  }

  get canUndo() {
    return this.undoIsOn && this.choicesTaken > 0;
  }

  /** The foe, with its stamina at the start, while a fight goes on. */
  get foe() {
    const { book, stop } = this;
    const { fight } = book.pages[stop.page];
    if (fight === undefined || stop.outcome) return null;
    return { ...foeOf(book, fight, stop.slots), full: evaluate(book, book.fights[fight].stamina, stop.slots) };
  }

  /** @param {number} number Counted from 1. One that is not on offer does nothing. */
  choose(number) {
    const { stop, history } = this;
    if (number - 1 in stop.offered) arrive(history, stopAfter(history, number, new Roller(stop.dice)));
  }

  /**
   * Changes a stat, item or flag, and shows the page again as it is for the new sheet. Undo takes it back.
   * @param {string} name
   * @param {Value} value
   * @returns {boolean} False, with nothing done, if there is no such variable or it can't hold the value.
   */
  set(name, value) {
    const slot = slotFor(this.book, name, value);
    if (slot >= 0) arrive(this.history, stopAfterSetting(this.history, slot, Number(value)));
    return slot >= 0;
  }

  undo() {
    if (!this.canUndo) return;
    for (const page of this.stop.left) this.history.left.delete(page);
    this.history.stops.pop();
  }

  save() {
    return JSON.stringify(capture(this.history));
  }

  /** What the reader may see of the variables. */
  sheet() {
    const { slots } = this.stop;
    const shown = this.book.variables.map((variable, slot) => ({ ...variable, value: slots[slot] })).filter(({ shown }) => shown);
    const items = shown.filter(({ is_truth }) => is_truth);
    return {
      stats: shown.filter(({ is_truth }) => !is_truth).map(({ label, value, cap }) => ({ label, value, cap: cap === null ? null : slots[cap] })),
      items: items.filter(({ value }) => value).map(({ label }) => label),
      hasItems: items.length > 0,
    };
  }
}
