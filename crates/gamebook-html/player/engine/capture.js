// From a game to a save, in the format that the terminal reads and writes.

import { lastStop } from "./history.js";
import { typedValue } from "./machine.js";
import { choiceLines } from "./matching.js";

/** @import { History, Stop } from "./types.js" */

/** @param {History} history */
export function capture(history) {
  const { book, settings, seed, start, stops } = history;
  const { variables } = book;
  const namedValue = (/** @type {number[]} */ [slot, raw]) => [variables[slot].name, typedValue(book, slot, raw)];
  const named = (/** @type {number[]} */ slots) => Object.fromEntries(variables.map((_, slot) => namedValue([slot, slots[slot]])));
  const spent = book.choices.flatMap(([, , , mark], choice) =>
    mark !== null && lastStop(history).slots[mark] ? [{ mark, choice, page: book.pages.findIndex(({ choices }) => choice < choices[1]) }] : [],
  );
  const lines = new Map([...new Set([...spent, ...stops].map(({ page }) => page))].map((page) => [page, choiceLines(book, page)]));
  const nameOf = (/** @type {number} */ page, /** @type {number} */ choice) => {
    const { id, choices } = book.pages[page];
    const line = lines.get(page)?.[choice - choices[0]];
    return [id, line?.target, line?.ordinal];
  };
  // What the format leaves out when there is none.
  const unlessEmpty = (/** @type {object} */ parts) => (Object.keys(parts).length ? parts : undefined);
  const savedStop = (/** @type {Stop} */ stop, /** @type {number} */ index) => {
    const { slots, arrival } = stop;
    const { id, rolls, fight } = book.pages[stop.page];
    const used = spent.filter(({ mark }) => slots[mark] && !stops[index - 1]?.slots[mark]);
    const caps = variables.flatMap(({ name, cap }, slot) => (cap === null || slots[cap] === start[slot] ? [] : [[name, slots[cap]]]));
    return {
      page: id,
      shown: stop.events,
      choices: stop.offered.map((choice, number) => ({ name: nameOf(stop.page, choice), label: stop.labels[number] })),
      vars: named(slots),
      rolls: rolls && !stop.outcome ? Object.fromEntries(rolls.map(([name, slot]) => [name, slots[slot]])) : undefined,
      visited: unlessEmpty(stop.left.map((page) => book.pages[page].id)),
      used: unlessEmpty(used.map(({ page, choice }) => nameOf(page, choice))),
      foe: fight === undefined || stop.outcome ? undefined : slots[book.fights[fight].slot],
      dice: `${stop.dice.state}`,
      queued: unlessEmpty(stop.dice.queued),
      taken: (!stop.by && stop.taken) || undefined,
      set: stop.set && namedValue(stop.set),
      caps: unlessEmpty(Object.fromEntries(caps)),
      rolled: unlessEmpty(stop.rolled),
      arrival: arrival ? { vars: Object.fromEntries([...arrival.before].map(namedValue)), shown: arrival.events, rolled: arrival.dice } : undefined,
      ...Object.fromEntries(/** @type {const} */ (["by", "kept", "outcome", "fault", "detail"]).map((key) => [key, stop[key] ?? undefined])),
    };
  };
  return {
    format: "gamebook-save",
    version: 1,
    book: { id: book.id, edition: book.edition },
    scenario: settings.scenario,
    options: Object.fromEntries(settings.options),
    seed: `${seed}`,
    start: named(start),
    labels: Object.fromEntries(variables.filter(({ shown }) => shown).map(({ name, label }) => [name, label])),
    pages: Object.fromEntries([...lines].map(([page, choices]) => [book.pages[page].id, choices])),
    stops: stops.map(savedStop),
  };
}
