// Follows the server's state, and keeps the game, the map and the panels in step with it.

import { getJson, make, part, reveal } from "./dom.js";
import { GamePane } from "./game-pane.js";
import { MapPane } from "./map-pane.js";
import { errorsPanel, findingsPanel, oddsPanel, tally } from "./panels.js";
import { showSheet } from "./sheet.js";

/** @import { Finding, State } from "./panels.js" */

/** A browser is slow to open a longer list of suggestions. Any page can still be typed. */
const MOST_SUGGESTIONS = 5000;

/** Waits for a state other than the known one, for as long as the server is away. @param {State | null} known */
async function nextState(known) {
  for (let version = known?.version ?? 0; ; ) {
    try {
      /** @type {State} */
      const state = await getJson(`/state/${version}`);
      if (state.version !== version) return state;
    } catch {
      version = 0;
      part("status").textContent = "The preview has stopped. It will go on when `gamebook serve` runs again.";
      await pause();
    }
  }
}

const pause = () => new Promise((done) => setTimeout(done, 1000));

const first = await nextState(null);
const mapPane = new MapPane((page) => gamePane.playFrom(page));
const gamePane = new GamePane(first.key, () => {
  mapPane.follow(gamePane.page);
  showSheet(gamePane.game, (name, value) => gamePane.set(name, value));
});

/** @param {Finding} finding */
function pick({ route, scenario, page }) {
  if (route) gamePane.play(route, scenario);
  else if (page !== null) mapPane.open(page);
}

/**
 * @param {State} state
 * @param {State | null} before
 */
async function show(state, before) {
  const { title, errors, book_version } = state;
  document.title = `${errors.length ? "✗ " : ""}${title} (preview)`;
  part("title").textContent = title || "Preview";
  part("status").textContent = errors.length && book_version ? "Showing the last good version." : "Updates whenever you save.";
  part("errors").hidden = !errors.length;
  part("errors").replaceChildren(...errorsPanel(errors));
  part("tools").hidden = !book_version;
  if (book_version && book_version !== before?.book_version) {
    // The old routes don't fit the new book.
    part("findings").replaceChildren();
    part("odds").replaceChildren();
    await gamePane.update(state);
    const pages = gamePane.book?.pages.slice(0, MOST_SUGGESTIONS) ?? [];
    part("pages").replaceChildren(...pages.map(({ id, title }) => make("option", { value: id }, title ?? "")));
  }
  Object.assign(part("tally"), tally(state));
  part("findings").replaceChildren(...findingsPanel(state, pick));
  part("odds").replaceChildren(...(book_version ? oddsPanel(state, (route) => gamePane.play(route)) : []));
  if (book_version && state.map_version !== before?.map_version) mapPane.redraw();
}

part("tally").addEventListener("click", () => reveal("finding-pane"));
part("play-from").addEventListener("submit", (event) => {
  event.preventDefault();
  gamePane.playFrom(/** @type {HTMLInputElement} */ (part("page")).value.trim());
});

let /** @type {State | null} */ shown = null;
for (let state = first; state.key === first.key; state = await nextState(shown)) {
  try {
    await show(state, shown);
    shown = state;
  } catch (error) {
    shown = null;
    part("status").textContent = `The latest version can’t be shown yet: ${/** @type {Error} */ (error).message}`;
    await pause();
  }
}
// Another book is now served at this address.
location.reload();
