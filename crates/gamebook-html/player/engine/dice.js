// The dice of a played game: those still to come, and those that a rerun must roll again.

/** @import { Dice, Die } from "./types.js" */

/** How many dice a stop remembers. In a rerun, any more come from the generator as they did before. */
const DICE_REMEMBERED = 1000;

/**
 * The next face: one that was queued, or else one from SplitMix64.
 * @param {Dice} dice
 * @param {number} sides
 */
function nextFace(dice, sides) {
  const queued = dice.queued.shift();
  if (queued !== undefined) return Math.max(1, Math.min(queued, sides));
  const wrap = (/** @type {bigint} */ number) => BigInt.asUintN(64, number);
  let mixed = (dice.state = wrap(dice.state + 0x9e3779b97f4a7c15n));
  mixed = wrap((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  return Number(((mixed ^ (mixed >> 31n)) * BigInt(sides)) >> 64n) + 1;
}

/** Rolls the dice from one stop to the next. */
export class Roller {
  /**
   * @param {Dice} dice
   * @param {Die[]} [earlier] In a rerun, the dice of the first run.
   * @param {Die[]} [spare] Earlier dice that no roll claimed as its own, which may go to a roll that was reworded.
   */
  constructor({ state, queued }, earlier, spare = []) {
    this.dice = { state, queued: [...queued] };
    this.earlier = [...(earlier ?? [])];
    this.spare = spare;
    // The dice for new rolls must not repeat those of the old ones.
    this.fresh = earlier && earlier.length < DICE_REMEMBERED ? { state: ~state, queued: [] } : null;
    /** @type {Die[]} */
    this.rolled = [];
  }

  /**
   * @param {string} purpose
   * @param {number} sides
   */
  roll(purpose, sides) {
    const next = nextFace(this.dice, sides);
    const take = (/** @type {Die[]} */ dice, /** @type {(die: Die) => boolean} */ isWanted) => {
      const index = dice.findIndex((die) => isWanted(die) && (die[1] || sides) === sides && die[2] >= 1 && die[2] <= sides);
      return index < 0 ? null : dice.splice(index, 1)[0][2];
    };
    // A condition's dice go only to a condition, a fight's to a fight, and a name's to a name.
    const kind = (/** @type {string} */ purpose) => purpose && /\s/.test(purpose);
    const face =
      take(this.earlier, (die) => die[0] === purpose) ??
      take(this.spare, (die) => !die[1] || kind(die[0]) === kind(purpose)) ??
      (this.fresh ? nextFace(this.fresh, sides) : next);
    if (this.rolled.length < DICE_REMEMBERED) this.rolled.push([purpose, sides, face]);
    return face;
  }
}
