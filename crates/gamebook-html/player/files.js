// Saves as files.

import { el } from "./dom.js";

/**
 * @param {import("./engine/types.js").Book} book
 * @param {string} save
 */
export function downloadSave(book, save) {
  const href = URL.createObjectURL(new Blob([save], { type: "application/json" }));
  el("a", { href, download: `${book.id.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 60)}.save.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {(text: string) => void} onPick A file that can't be read gives no text. */
export function pickSaveFile(onPick) {
  const input = el("input", { type: "file" });
  input.addEventListener("change", () => input.files?.[0]?.text().then(onPick, () => onPick("")));
  input.click();
}
