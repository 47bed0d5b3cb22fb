// A tap that comes too soon was aimed at the page before, so it must press nothing on this one.

import { el } from "./dom.js";

/** In milliseconds: the longest gap in a double tap, and in a run of taps or keys that hurries a fight along. */
const DOUBLE_TAP = 500;
export const FLURRY = 700;

/** An unseen band that lies under the finger for a moment, and takes its taps. */
const shield = el("div", { class: "shield" });
let shieldTimer = 0;
let tapKind = "single";

function lowerShieldLater() {
  clearTimeout(shieldTimer);
  shieldTimer = window.setTimeout(() => shield.remove(), tapKind === "flurry" ? FLURRY : DOUBLE_TAP);
}

/**
 * Says what may follow the tap that is being handled: more of the same, or nothing until the reader has paused.
 * @param {"repeatable" | "flurry"} kind
 */
export function markTap(kind) {
  tapKind = kind;
}

export function guardTaps() {
  addEventListener("click", ({ target }) => target !== shield && (tapKind = "single"), true);
  addEventListener("click", ({ target, detail, clientY }) => {
    // A click with no detail comes from the keyboard.
    if (!detail || tapKind === "repeatable" || !(target instanceof Element && target.closest("button"))) return;
    shield.style.top = `${clientY}px`;
    // An open dialog lies above all that is outside it.
    ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shield);
    lowerShieldLater();
  });
  shield.addEventListener("pointerdown", () => tapKind === "flurry" && lowerShieldLater());
  // Otherwise the tap would move the focus, or select a word.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
}
