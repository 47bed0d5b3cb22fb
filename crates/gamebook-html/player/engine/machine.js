// Runs the compiled rules from one stop to the next. A differential test holds this to the Rust engine.

import { ArithmeticFault, clampTo, evaluate, fillPhrase, joinsUnspaced, pushRun } from "./formulas.js";

/** @import { Roller } from "./dice.js" */
/** @import { BlockKind, Book, History, Run, Sheet, Stop, TextEvent, Value } from "./types.js" */

const MOST_LINES = 1_000_000;
const EVENTS_SHOWN_AT_LIMIT = 20;
/** A loop can say gigabytes before it comes to a choice. Past this, only its last page is kept. */
const TEXT_SHOWN = 16 << 20;

/**
 * @param {Book} book
 * @param {number} slot
 * @param {number} raw
 */
export const typedValue = (book, slot, raw) => (book.variables[slot].is_truth ? raw !== 0 : raw);

/**
 * @param {Book} book
 * @param {number} fight
 * @param {number[]} slots
 */
export function foeOf(book, fight, slots) {
  const { foe, skill, slot } = book.fights[fight];
  return { name: foe, skill: evaluate(book, skill, slots), stamina: slots[slot] };
}

export class Machine {
  /**
   * @param {History} history
   * @param {{page: number, slots: number[]}} from A page of -1 is before the first.
   * @param {Roller} roller
   * @param {Sheet} [pinned] Until the reader leaves the page, its effects give these variables these values.
   */
  constructor({ book, left }, { page, slots }, roller, pinned) {
    this.book = book;
    this.leftBefore = left;
    this.left = new Set();
    this.roller = roller;
    this.pinned = pinned;
    /** @type {Stop} */
    this.stop = {
      ...{ page, slots: [...slots], offered: [], labels: [], events: [], left: [], passed: new Set(), by: null, taken: null },
      ...{ outcome: null, fault: null, detail: null, dice: roller.dice, rolled: roller.rolled, arrival: null },
    };
    /** The slots as they were on coming to the first page. */
    this.start = this.stop.slots;
    /** @type {number[]} */
    this.faces = [];
    /** @type {TextEvent | null} */
    this.open = null;
    this.lines = this.size = this.kept = 0;
  }

  /** @param {() => number | null} begin Gives the first instruction. */
  run(begin) {
    try {
      let pc = begin();
      while (pc !== null) pc = this.step(pc);
    } catch (error) {
      if (!(error instanceof ArithmeticFault)) throw error;
      this.end("fault", null, "arithmetic");
    }
    if (this.stop.page < 0) this.stop.page = this.book.start;
    this.stop.left = [...this.left].sort((a, b) => a - b);
    return this.stop;
  }

  /**
   * Runs one instruction, and gives the next, or null at a stop.
   * @param {number} pc
   */
  step(pc) {
    const { book, stop } = this;
    const instruction = book.code[pc];
    switch (instruction[0]) {
      case "say":
        this.lines++;
        this.say(fillPhrase(book, instruction[1], stop.slots), instruction[2], instruction[3]);
        break;
      case "break":
        this.open = null;
        break;
      case "set":
        this.lines += instruction[3];
        this.store(instruction[1], this.workOut(instruction[2]));
        break;
      case "unless":
        this.lines += instruction[3];
        return this.workOut(instruction[1]) ? pc + 1 : instruction[2];
      case "jump":
        return instruction[1];
      case "offer":
        stop.labels.push(fillPhrase(book, book.choices[instruction[1]][1], stop.slots));
        stop.offered.push(instruction[1]);
        break;
      case "stop":
        return stop.offered.length ? null : this.end("stuck", null);
      case "goto":
        return this.go(instruction[1]);
      case "end":
        return this.end(...book.endings[instruction[1]]);
      case "foe":
        stop.events.push({ type: "fight", ...foeOf(book, instruction[1], stop.slots) });
        break;
      case "round":
        this.round(instruction[1]);
    }
    return pc + 1;
  }

  /**
   * @param {Stop["outcome"]} outcome
   * @param {string | null} detail
   * @param {string | null} fault
   */
  end(outcome, detail, fault = null) {
    Object.assign(this.stop, { outcome, detail, fault, offered: [], labels: [] });
    // After a fault, the page may have been left already, or the events cut short.
    if (fault) this.stop.arrival = null;
    return null;
  }

  /** @param {number} target A page, or below 0 a missing one. */
  go(target) {
    const { book, stop } = this;
    if (target < 0) return this.end("fault", book.missing[~target], "missing-page");
    if (++this.lines > MOST_LINES) {
      stop.events.splice(EVENTS_SHOWN_AT_LIMIT);
      return this.end("fault", null, "limit");
    }
    if (stop.page < 0) this.start = [...stop.slots];
    else {
      this.pinned = undefined;
      stop.passed.add(target);
      if (!this.leftBefore.has(stop.page)) this.left.add(stop.page);
    }
    const mark = book.pages[stop.page]?.visited;
    if (mark !== undefined) stop.slots[mark] = 1;
    [stop.page, stop.offered, stop.labels, this.open] = [target, [], [], null];
    if (this.kept) stop.events.splice(this.kept);
    else if (this.size + 100 * stop.events.length > TEXT_SHOWN) this.kept = stop.events.push({ type: "text", runs: [{ text: "…" }] });
    return this.enter();
  }

  /** Starts on the page from its top. */
  enter() {
    const { book, stop } = this;
    const { title, entry } = book.pages[stop.page];
    stop.arrival = { before: new Map(), events: stop.events.length, dice: stop.rolled.length };
    if (title !== undefined) stop.events.push({ type: "title", title });
    return entry;
  }

  /** @param {number} formula */
  workOut(formula) {
    const { book, stop } = this;
    /** @type {number[]} */
    const dice = [];
    const caption = book.formulas[formula][1];
    const value = evaluate(book, formula, stop.slots, (sides) => {
      const face = this.roller.roll(caption?.purpose ?? "", sides);
      dice.push(face);
      return face;
    });
    if (dice.length) this.faces = dice;
    if (dice.length && caption) {
      const result = { number: value, truth: value !== 0, unshown: null }[caption.result];
      const written = fillPhrase(book, caption.phrase, stop.slots).map((run) => run.text);
      stop.events.push({ type: "roll", formula: written.join(""), dice, subject: caption.subject, result });
    }
    return value;
  }

  /**
   * @param {number} slot
   * @param {number} value
   */
  store(slot, value) {
    const { book, stop } = this;
    const [old, variable] = [stop.slots[slot], book.variables[slot]];
    stop.slots[slot] = clampTo(book, slot, this.pinned?.get(slot) ?? value);
    if (!variable || old === stop.slots[slot]) return;
    if (!stop.arrival?.before.has(slot)) stop.arrival?.before.set(slot, old);
    if (variable.shown && stop.page >= 0) {
      const [from, to] = [old, stop.slots[slot]].map((raw) => typedValue(book, slot, raw));
      stop.events.push({ type: "change", name: variable.name, label: variable.label, from, to });
    }
  }

  /**
   * @param {Run[]} runs
   * @param {BlockKind} kind
   * @param {string} join
   */
  say(runs, kind, join) {
    const { open } = this;
    for (const run of runs) this.size += run.text.length;
    if (open && join !== "block" && (kind === "paragraph" || kind === open.kind)) {
      const before = open.runs.at(-1)?.text;
      if (before !== undefined && !before.endsWith("\n")) {
        pushRun(open.runs, { text: join === "line" ? "\n" : joinsUnspaced(before, runs[0]?.text ?? "") ? "" : " " });
      }
      for (const run of runs) pushRun(open.runs, run);
    } else {
      this.open = kind === "paragraph" ? { type: "text", runs } : { type: "text", kind, runs };
      this.stop.events.push(this.open);
    }
  }

  /** @param {number} fight */
  round(fight) {
    const { book, faces: dice } = this;
    const { slots, events } = this.stop;
    const { strength, damage } = book.fights[fight];
    const foe = foeOf(book, fight, slots);
    const totals = [dice[0] + dice[1] + evaluate(book, strength, slots), dice[2] + dice[3] + foe.skill];
    events.push({ type: "round", foe, dice, totals, damage: totals[0] === totals[1] ? 0 : evaluate(book, damage, slots) });
  }
}

/**
 * The slot of the variable, or -1 if there is none that can hold the value.
 * @param {Book} book
 * @param {string} name
 * @param {Value} value
 */
export function slotFor(book, name, value) {
  const slot = book.variables.findIndex((variable) => variable.name === name);
  return slot >= 0 && typedValue(book, slot, clampTo(book, slot, Number(value) | 0)) === value ? slot : -1;
}

/**
 * The slots before the start values are worked out.
 * @param {Book} book
 * @param {import("./types.js").Settings} settings
 */
export function firstSlots(book, settings) {
  const slots = book.slots.map((_, slot) => clampTo(book, slot, 0));
  book.options.forEach(([name], index) => (slots[book.variables.length + index] = Number(settings.options.get(name))));
  return slots;
}

/**
 * @param {Book} book
 * @returns {import("./types.js").Settings}
 */
export const defaultSettings = (book) => ({ scenario: null, options: new Map(book.options.map(([name, value]) => [name, value])).set("undo", true).set("hints", false) });
