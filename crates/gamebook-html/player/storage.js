// Where games are kept in the browser: the one under way, and those set aside.

/** @import { Book } from "./engine/types.js" */

/** Games that had ended would in time fill the storage, so only the latest stay. */
const ENDED_GAMES_KEPT = 5;

/** @param {Book} book */
const storageKey = (book) => `gamebook:${book.id}`;

/** @param {Book} book */
const asidePrefix = (book) => `gamebook-aside:${book.id}:`;

/**
 * The stored save as this tab last read or wrote it. Any other is the work of another tab.
 * @type {string | null}
 */
let knownSave = null;

/**
 * Saves set aside but not yet stored, by key. Where storage is blocked or full, they stay here.
 * @type {Map<string, string>}
 */
const waitingSaves = new Map();

/**
 * The stored save, if this tab has not met it yet.
 * @param {Book} book
 */
export function takeNewSave(book) {
  try {
    const [before, save] = [knownSave, localStorage.getItem(storageKey(book))];
    knownSave = save;
    return save === before ? null : save;
  } catch {
    // Blocked storage holds no save. The first write will tell the reader.
    return null;
  }
}

/**
 * The games set aside, latest first.
 * @param {Book} book
 */
export function listAside(book) {
  const prefix = asidePrefix(book);
  const keys = [...waitingSaves.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // Where storage is blocked, the waiting saves are all there is.
  }
  return keys
    .filter((key) => key.startsWith(prefix) && /^\d+(:ended)?$/.test(key.slice(prefix.length)))
    .map((key) => ({ key, time: parseInt(key.slice(prefix.length)) }))
    .sort((a, b) => b.time - a.time);
}

/** @param {string} key */
export const readAside = (key) => waitingSaves.get(key) ?? localStorage.getItem(key) ?? "";

/** @param {string} key */
export function deleteAside(key) {
  if (!waitingSaves.delete(key)) localStorage.removeItem(key);
}

export const forgetWaitingSaves = () => waitingSaves.clear();

/**
 * Adds a save to those set aside. The next write stores it.
 * @param {Book} book
 * @param {string} save
 */
export function setAside(book, save, hasEnded = false) {
  const games = listAside(book);
  if (games.some(({ key }) => readAside(key) === save)) return;
  // The time is the key, so no two may share one.
  const time = Math.max(Date.now(), (games[0]?.time ?? 0) + 1);
  waitingSaves.set(asidePrefix(book) + time + (hasEnded ? ":ended" : ""), save);
  for (const { key } of listAside(book).filter(({ key }) => key.endsWith(":ended")).slice(ENDED_GAMES_KEPT)) deleteAside(key);
}

/**
 * Stores the saves set aside, and then this one. If any of them won't fit, the stored game stays as it was.
 * @param {Book} book
 * @param {string | null} save or null for no game
 * @returns {boolean} whether the browser did as asked
 */
export function writeStored(book, save) {
  const key = storageKey(book);
  /** @type {string[]} */
  const written = [];
  try {
    const before = localStorage.getItem(key);
    try {
      // A long game may not fit twice, so it leaves its place before it is set aside.
      if (!save || [...waitingSaves.values()].includes(`${before}`)) localStorage.removeItem(key);
      for (const entry of waitingSaves) {
        localStorage.setItem(...entry);
        written.push(entry[0]);
      }
      if (save) localStorage.setItem(key, save);
    } catch {
      for (const aside of written) localStorage.removeItem(aside);
      if (before) localStorage.setItem(key, before);
      return false;
    }
  } catch {
    return false;
  }
  waitingSaves.clear();
  knownSave = save;
  return true;
}
