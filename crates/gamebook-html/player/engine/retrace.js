// Takes a saved reader along their own route in the book as it now is. `retrace.rs` in the core crate explains how.

import { clampTo, evaluate } from "./formulas.js";
import { arrive, firstStop, holds, lastStop, rerun, resumeFight, showAgain, stopAfter, stopAfterSetting, withValues } from "./history.js";
import { slotFor } from "./machine.js";
import { Matcher, choiceLines } from "./matching.js";

/** @import { ChoiceName, Die, GameEvent, History, Save, SavedStop, Sheet, Stop, Values } from "./types.js" */

/** @param {{dice: string, queued?: number[]}} saved */
const savedDice = ({ dice, queued = [] }) => ({ state: BigInt(dice), queued: queued.map((face) => face | 0) });

/**
 * The foe as it stepped up, if a fight began since the stop before.
 * @param {SavedStop} saved
 */
const newFoe = ({ shown }) => shown.filter((event) => event.type === "fight").at(-1);

/**
 * Puts what happened on the way to a page in front of what the page shows.
 * @param {Stop} stop
 * @param {GameEvent[]} events
 * @param {Die[]} rolled
 * @returns {Stop}
 */
function prepend(stop, events, rolled) {
  const arrival = stop.arrival && { ...stop.arrival, events: stop.arrival.events + events.length, dice: stop.arrival.dice + rolled.length };
  return { ...stop, arrival, events: [...events, ...stop.events], rolled: [...rolled, ...stop.rolled] };
}

export class Retrace {
  /**
   * @param {History} history It has no stops yet, and is left with none if no saved stop still stands.
   * @param {Save} save
   * @param {number} end How many of the saved stops to go through.
   */
  constructor(history, save, end) {
    this.end = end;
    this.history = history;
    this.book = history.book;
    this.save = save;
    this.matcher = new Matcher(this.book, save);
    /** The saved stop that the history's last stop stands for. */
    this.latest = -1;
    /** The first saved stop that the reader's route no longer leads to. */
    this.brokenAt = -1;
    /** @type {"same" | "unfought" | "fought"} Whether the foe is another, and if so whether rounds were fought with the old one. */
    this.foe = "same";
    this.fightStart = 0;
    /** Pages on the way to which the book now runs without end. One try at each is enough. */
    this.endless = new Set();
    save.stops.slice(0, end).forEach((saved, index) => {
      const stop = this.stop(saved, index);
      if (!stop) return;
      arrive(history, { ...stop, dice: savedDice(saved) });
      this.latest = index;
    });
  }

  /**
   * The saved stop in the present book, unless it no longer stands.
   * @param {SavedStop} saved
   * @param {number} index
   * @returns {Stop | null}
   */
  stop(saved, index) {
    const { matcher, save, latest } = this;
    const isLast = index === this.end - 1;
    if (!isLast && this.endless.has(matcher.pages.get(saved.page) ?? -1)) return null;
    const choice = this.choiceBefore(index);
    const taken = choice && latest === index - 1 ? this.offered(choice.name) : null;
    const replayed = this.replay(saved, index, taken?.number);
    if (replayed && !replayed.fault) matcher.noticeRename(saved.page, replayed.page);
    const page = matcher.pages.get(saved.page);
    const isRound = this.continuesFight(index);
    // A round against the old foe can't be replayed against the new one, wherever it led.
    const wasAnotherFoe = this.foe === "fought";
    if (!isRound) [this.fightStart, this.foe] = [index, this.foeChange(index, page)];

    // A reader can be left at any stop but a dead end that an edit has made.
    const stands = (/** @type {Stop} */ { outcome, fault }) =>
      !outcome || (isLast && outcome !== "stuck" && !fault) || (outcome === saved.outcome && fault === (saved.fault ?? null));
    // A reader who had not begun, or had come to grief, has no place to lose.
    const goesAnywhere = !saved.kept && (!index || /lose|stuck|fault/.test(saved.outcome ?? ""));
    const arrives =
      replayed &&
      !wasAnotherFoe &&
      this.foe !== "fought" &&
      stands(replayed) &&
      ((replayed.page === page && (!replayed.arrival === isRound || replayed.outcome)) ||
        (isLast && (goesAnywhere || page === undefined || replayed.passed.has(page))));
    // An edit somewhere behind the reader must not be the death of them.
    const kills = replayed?.outcome === "lose" && !saved.outcome;
    const sheet = this.sheet(saved);
    const mustKeepSheet = this.brokenAt >= 0 || saved.kept || taken?.isGuess;
    if (arrives && !kills && (!mustKeepSheet || holds(replayed, sheet))) return replayed;

    let kept = page === undefined ? null : this.keep(saved, index, page, sheet, replayed);
    if (replayed?.fault === "limit" || kept?.fault === "limit") this.endless.add(page);
    if (kept && (saved.fault || !stands(kept) || !(isLast || kept.page === page))) kept = null;
    if (arrives && (!kept || (kills && kept.outcome))) return replayed;
    // A sheet that an earlier load kept is no news, unless it now undoes another edit.
    const undoesAnEdit = latest >= 0 && !holds(lastStop(this.history), this.sheet(save.stops[latest]));
    if (this.brokenAt < 0 && (!saved.kept || undoesAnEdit)) this.brokenAt = index;
    return kept && { ...kept, by: taken?.number ?? null, taken: this.labelBefore(index), kept: true };
  }

  /** @param {number} index */
  choiceBefore(index) {
    const { stops } = this.save;
    return stops[index - 1]?.choices[(stops[index].by ?? 0) - 1];
  }

  /** @param {number} index */
  labelBefore(index) {
    return this.choiceBefore(index)?.label ?? this.save.stops[index].taken ?? null;
  }

  /**
   * Whether a saved stop is a later round of the fight that the stop before was in.
   * @param {number} index
   */
  continuesFight(index) {
    const [before, saved] = [this.save.stops[index - 1], this.save.stops[index]];
    return before?.foe !== undefined && before.page === saved.page && !newFoe(saved);
  }

  /**
   * A saved choice's number at the history's last stop.
   * @param {ChoiceName} name
   */
  offered(name) {
    const [found, { page, offered }] = [this.matcher.choice(name), lastStop(this.history)];
    if (!found) return null;
    let position = offered.indexOf(found.choice);
    if (position < 0) {
      // The same line may stand in two branches.
      const lines = choiceLines(this.book, page).map(({ label, target, rules }) => JSON.stringify([label, target, rules]));
      const first = this.book.pages[page].choices[0];
      position = offered.findIndex((choice) => lines[choice - first] === lines[found.choice - first]);
    }
    return position < 0 ? null : { number: position + 1, isGuess: found.isGuess };
  }

  /**
   * Where the step to a saved stop now leads, if it can be taken.
   * @param {SavedStop} saved
   * @param {number} index
   * @param {number} [number]
   */
  replay(saved, index, number) {
    const { history } = this;
    if (!index) return rerun(savedDice({ dice: this.save.seed }), this.rolled(saved), (roller) => firstStop(history, roller));
    if (saved.set && this.latest === index - 1) {
      const slot = slotFor(this.book, ...saved.set);
      return slot < 0 ? null : stopAfterSetting(history, slot, Number(saved.set[1]));
    }
    return number ? rerun(lastStop(history).dice, this.rolled(saved), (roller) => stopAfter(history, number, roller)) : null;
  }

  /**
   * How the foe of the fight that began at a saved stop differs from the one that its page now has.
   * @param {number} index
   * @param {number} [page]
   */
  foeChange(index, page = -1) {
    const { book, save, history } = this;
    const [fight, was] = [book.fights[book.pages[page]?.fight ?? -1], newFoe(save.stops[index])];
    if (!fight || !was || save.stops[index].foe === undefined) return "same";
    const value = (/** @type {number} */ formula) => evaluate(book, formula, history.start);
    let isSame = fight.foe === was.name && value(fight.skill) === was.skill && value(fight.stamina) === was.stamina;
    let isFought = false;
    for (let next = index + 1; next < save.stops.length; next++) {
      const [round] = save.stops[next].shown;
      if (round?.type === "round") {
        isFought = true;
        isSame &&= [0, value(fight.damage)].includes(round.damage);
      }
      if (!this.continuesFight(next)) break;
    }
    return isSame ? "same" : isFought ? "fought" : "unfought";
  }

  /**
   * A saved stop's page, shown again for the saved sheet.
   * @param {SavedStop} saved
   * @param {number} index
   * @param {number} page
   * @param {Sheet} sheet
   * @param {Stop | null} replayed
   * @returns {Stop}
   */
  keep(saved, index, page, sheet, replayed) {
    const { book, history, matcher, save } = this;
    const isLast = index === this.end - 1;
    // A variable that the save doesn't know has what the route has given it so far.
    const route = replayed?.page === page ? withValues(replayed.slots, replayed.arrival?.before ?? []) : (lastStop(history)?.slots ?? history.start);
    const slots = withValues(route, sheet);
    const since = save.stops.slice(this.latest + 1, index + 1);
    const left = since.flatMap(({ visited = [] }) => visited.flatMap((id) => matcher.pages.get(id) ?? []));
    const spent = since.flatMap(({ used = [] }) => used.map((name) => book.choices[matcher.choice(name)?.choice ?? -1]?.[3]));
    for (const mark of [...spent, ...left.map((page) => book.pages[page].visited)]) if (typeof mark === "number") slots[mark] = 1;

    const { fight } = book.pages[page];
    const isRound = fight !== undefined && this.continuesFight(index) && (this.foe === "same" || !isLast || saved.outcome);
    const stop = isRound ? this.keepRound(saved, fight, page, slots) : this.keepPage(saved, index, page, slots, sheet);
    // The reader can still read back the fight that they fought.
    if (this.foe === "fought" && !isLast) stop.events = saved.shown;
    stop.left = [...new Set([...left, ...stop.left])].filter((page) => !history.left.has(page)).sort((a, b) => a - b);
    return stop;
  }

  /**
   * @param {SavedStop} saved
   * @param {number} fight
   * @param {number} page
   * @param {number[]} slots
   */
  keepRound(saved, fight, page, slots) {
    const { book } = this;
    const { slot, stamina } = book.fights[fight];
    const left = this.foe === "same" && Number.isInteger(saved.foe) ? Number(saved.foe) : Infinity;
    slots[slot] = Math.max(1, Math.min(left, evaluate(book, stamina, slots)));
    for (const [name, slot] of book.pages[page].rolls ?? []) {
      if (Number.isInteger(saved.rolls?.[name])) slots[slot] = clampTo(book, slot, Number(saved.rolls?.[name]));
    }
    return prepend(resumeFight(this.history, fight, { page, slots }, savedDice(saved)), saved.shown, this.rolled(saved));
  }

  /**
   * @param {SavedStop} saved
   * @param {number} index
   * @param {number} page
   * @param {number[]} slots
   * @param {Sheet} sheet
   */
  keepPage(saved, index, page, slots, sheet) {
    // In a fight that starts afresh or is gone, the top of the page was read at an earlier stop.
    const top = this.save.stops[this.fightStart];
    // The first release kept no record of the arrival, and the stop before is the best guess.
    const before = this.slots(saved.arrival?.vars ?? (top === saved ? this.save.stops[index - 1]?.vars : undefined));
    const [rolled, { shown = 0, rolled: onTheWay = 0 }] = [this.rolled(top), top.arrival ?? {}];
    const stop = showAgain(this.history, { page, slots, sheet, before, dice: savedDice(saved), rolled: rolled.slice(onTheWay) });
    return top === saved ? prepend(stop, saved.shown.slice(0, shown), rolled.slice(0, onTheWay)) : stop;
  }

  /**
   * The saved values of the variables that the book still has, each within its present range.
   * @param {Values} [values]
   * @returns {Sheet}
   */
  slots(values = {}) {
    const slots = new Map();
    this.book.variables.forEach(({ name, is_truth }, slot) => {
      const value = values[name];
      if (is_truth ? typeof value === "boolean" : Number.isInteger(value)) slots.set(slot, clampTo(this.book, slot, Number(value)));
    });
    return slots;
  }

  /**
   * The variables of a saved stop, and their caps.
   * @param {SavedStop} saved
   */
  sheet(saved) {
    const sheet = this.slots(saved.vars);
    const caps = this.slots({ ...this.save.start, ...saved.caps });
    for (const [slot, value] of [...sheet]) {
      const [{ cap }, most] = [this.book.variables[slot], caps.get(slot) ?? value];
      if (cap !== null) sheet.set(cap, most).set(slot, Math.min(value, most));
    }
    return sheet;
  }

  /**
   * The dice of a saved stop. A save of the first release has them only in what it showed.
   * @param {SavedStop} saved
   * @returns {Die[]}
   */
  rolled(saved) {
    if (this.save.pages) return (saved.rolled ?? []).map(([purpose, sides, face]) => [purpose, sides, face | 0]);
    return saved.shown.flatMap((event) => {
      const purpose = event.type === "roll" ? (this.book.variables.find(({ label }) => label === event.subject)?.name ?? "?") : "";
      return "dice" in event ? event.dice.map((face) => /** @type {Die} */ ([purpose, 0, face | 0])) : [];
    });
  }
}
