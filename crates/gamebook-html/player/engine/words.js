// Sentences made from the book's phrases.

/** @import { GameEvent, Phrase, Words } from "./types.js" */

/**
 * A phrase with each value in place of its variable. This follows `Phrase::pieces` in gamebook-core.
 * @param {Phrase} phrase
 * @param {Record<string, unknown>} values
 * @returns {string}
 */
export function fill(phrase, values) {
  if (typeof phrase === "string") return phrase;
  const pieces = phrase.map((part) => {
    if (typeof part === "string") return part;
    if (Array.isArray(part)) return `${values[part[0]]}`;
    const { variants, fallback, language } = part;
    const value = `${values[part.variable]}`;
    const number = /^[-+−]?\d+$/.test(value) ? Number(value.replace("−", "-")) : null;
    const keys = number === null ? [value] : [`${number}`, language ? new Intl.PluralRules(language).select(number) : "other"];
    return fill((variants.find(([key]) => keys.includes(key)) ?? variants[fallback])[1], values);
  });
  return pieces.join("");
}

/**
 * The sentence that tells of an event. Titles and prose have none.
 * @param {GameEvent} event
 * @param {Words} words
 */
export function narrate(event, words) {
  const faces = (/** @type {number[]} */ dice) => dice.map((face) => `[${face}]`).join("");
  const sign = (/** @type {number} */ number) => (number < 0 ? "−" : "+");
  switch (event.type) {
    case "roll": {
      const { result } = event;
      const roll = fill(event.subject === null ? words.roll : words.roll_for, { ...event, dice: faces(event.dice) });
      return result === null ? roll : `${roll} → ${result === true ? words.yes : result === false ? words.no : result}`;
    }
    case "change": {
      if (typeof event.to === "boolean") return fill(event.to ? words.gained : words.lost, { item: event.label });
      const rise = event.to - Number(event.from);
      return fill(words.changed, { stat: event.label, change: sign(rise) + Math.abs(rise), value: event.to });
    }
    case "fight":
      return fill(words.fight, { foe: event.name });
    case "round": {
      const [yours, theirs] = event.totals.map((total, side) => {
        const dice = event.dice.slice(2 * side, 2 * side + 2);
        const added = total - dice[0] - dice[1];
        return `${faces(dice)} ${sign(added)} ${Math.abs(added)} = ${total}`;
      });
      const lead = event.totals[0] - event.totals[1];
      const verdict = lead > 0 ? (event.foe.stamina > 0 ? words.you_hit : words.foe_falls) : lead ? words.foe_hits : words.tie;
      const values = { yours, theirs, foe: event.foe.name, damage: event.damage };
      return `${fill(words.round, values)} ${fill(verdict, values)}`;
    }
  }
  return "";
}
