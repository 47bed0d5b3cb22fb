// What the parts of the preview share: finding and making elements, loading frames, and asking the server.

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id */
export const windowOf = (id) => /** @type {Window} */ (/** @type {HTMLIFrameElement} */ (part(id)).contentWindow);

/**
 * Loads a frame afresh, without adding to the browser's history.
 * @param {string} id
 * @param {string} address
 */
export function loadFrame(id, address) {
  windowOf(id).location.replace(address);
  return new Promise((done) => part(id).addEventListener("load", done, { once: true }));
}

/** Where the panes are stacked, scrolls to this one. @param {string} id */
export const reveal = (id) => part(id).scrollIntoView({ block: "nearest" });

/** @type {(job: "map" | "route", place: {page: string | null, scenario?: string | null}) => string} */
export const addressOf = (job, place) => `/${job}/${encodeURIComponent(JSON.stringify(place))}`;

/** @param {string} address */
export const getJson = async (address) => (await fetch(address)).json();
