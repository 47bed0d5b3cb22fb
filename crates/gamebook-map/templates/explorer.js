// Pans, zooms and searches the map. The book's text is already in the page, and is never parsed here.

(() => {
  "use strict";

  /** @typedef {{x: number, y: number}} Point */
  /** @typedef {Point & {scale: number}} View The point in the middle of the window, and the zoom. */
  /** @typedef {Point & {box: SVGElement, details: HTMLElement, name: string, words: string}} Page */

  /** @param {string} selector */
  const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  /** @param {string} selector */
  const shapes = (selector) => /** @type {SVGElement[]} */ ([...document.querySelectorAll(selector)]);

  /** Text as the search compares it, without case, accents, or the shapes of quotes and spaces. @param {string} text */
  const folded = (text) =>
    text
      .replace(/[«‹]\s*|\s*[»›]|["`´‘’‚‛“”„‟ʼ′″]/g, "'")
      .normalize("NFKD")
      .replace(/(?=\p{M})\p{Diacritic}/gu, "")
      .replace(/\s+/g, " ")
      .toLowerCase();

  /** One of the page's phrases, with a number in place of each `<var>`. @type {(id: string, numbers?: Record<string, number>) => string} */
  function phrase(id, numbers = {}) {
    const pieces = /** @type {HTMLTemplateElement} */ (one(`#${id}`)).content.childNodes;
    return [...pieces].map((piece) => (piece instanceof Text ? piece.data : numbers[piece.textContent ?? ""])).join("");
  }

  const map = one("#map");
  const panel = one("aside");
  const query = /** @type {HTMLInputElement} */ (one("input"));
  const size = { x: Number(map.dataset.width), y: Number(map.dataset.height) };
  const articles = document.querySelectorAll("article");
  /** @type {Page[]} */
  const pages = shapes(".node").map((box, index) => ({
    box,
    x: Number(box.dataset.x),
    y: Number(box.dataset.y),
    details: articles[index],
    name: box.querySelector(".id")?.textContent ?? "",
    words: folded((articles[index].textContent ?? "").replace(`\n${phrase("map_leads_to")}\n`, "")),
  }));
  const edges = shapes(".edge").map((line) => ({
    line,
    from: pages[Number(line.dataset.from)],
    to: pages[Number(line.dataset.to)],
  }));
  const byKey = new Map(pages.map((page) => [page.details.dataset.page, page]));

  // Pan and zoom

  /** @type {View} */
  let view = { x: size.x / 2, y: size.y / 2, scale: 1 };
  let isPlaced = false;

  /** @type {(value: number, low: number, high: number) => number} */
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const fittingScale = () => Math.min(map.clientWidth / size.x, map.clientHeight / size.y, 1.25) || 0.01;
  /** @param {number} scale */
  const allowedScale = (scale) => clamp(scale, Math.min(fittingScale(), 0.5), 4);

  /** @param {View} next */
  function look({ x, y, scale }) {
    if (![x, y, scale].every(Number.isFinite) || scale <= 0) return;
    view = { x: clamp(x, 0, size.x), y: clamp(y, 0, size.y), scale };
    isPlaced = true;
    const corner = [map.clientWidth / 2 - view.x * scale, map.clientHeight / 2 - view.y * scale];
    one("#world").setAttribute("transform", `translate(${corner}) scale(${scale})`);
  }

  const fit = () => look({ x: size.x / 2, y: size.y / 2, scale: fittingScale() });
  /** @type {(right: number, down: number) => void} */
  const pan = (right, down) => look({ ...view, x: view.x + right / view.scale, y: view.y + down / view.scale });

  /**
   * @param {number} factor
   * @param {Point} anchor What stays still, in pixels from the middle of the window.
   */
  function zoom(factor, anchor = { x: 0, y: 0 }) {
    const scale = allowedScale(view.scale * factor);
    const shift = 1 / view.scale - 1 / scale;
    look({ x: view.x + anchor.x * shift, y: view.y + anchor.y * shift, scale });
  }

  /** Shows a small map whole, and a large one from its first page, at a size that can be read. */
  function openingView() {
    const centre = pages.find((page) => "centre" in page.details.dataset);
    const first = centre ?? pages.find((page) => "start" in page.details.dataset) ?? pages[0];
    if (!first || fittingScale() >= 0.6) fit();
    else look({ x: first.x, y: Math.max(first.y, map.clientHeight / 2 / 0.9), scale: 0.9 });
  }

  /** @param {Page} page */
  function isInSight({ x, y }) {
    const { scale } = view;
    const isAcross = Math.abs(x - view.x) * scale < map.clientWidth / 2 - 60;
    return isAcross && Math.abs(y - view.y) * scale < map.clientHeight / 2 - 40;
  }

  /** @param {MouseEvent} event */
  function fromMiddle(event) {
    const { left, top, width, height } = map.getBoundingClientRect();
    return { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 };
  }

  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let dragged = 0;
  /** @type {(a: Point, b: Point) => number} */
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  const middlePage = () => [...pages].sort((a, b) => distance(a, view) - distance(b, view)).at(0);

  map.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (pointers.size === 0) dragged = 0;
    pointers.set(event.pointerId, fromMiddle(event));
  });
  window.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = fromMiddle(event);
    const other = [...pointers.values()].find((point) => point !== before);
    pointers.set(event.pointerId, now);
    dragged += distance(before, now);
    pan((before.x - now.x) / pointers.size, (before.y - now.y) / pointers.size);
    if (other) {
      zoom(distance(now, other) / distance(before, other), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    }
  });
  window.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  window.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  map.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
      zoom(Math.exp(-clamp(pixels, -200, 200) / 400), fromMiddle(event));
    },
    { passive: false },
  );
  one("#zoom-in").addEventListener("click", () => zoom(1.4));
  one("#zoom-out").addEventListener("click", () => zoom(1 / 1.4));
  one("#fit").addEventListener("click", fit);

  // A page's details

  /** @type {Page | undefined} */
  let chosen;

  /** @param {Page} [page] With none, closes the panel. */
  function choose(page) {
    chosen = page;
    for (const other of pages) {
      other.box.classList.toggle("chosen", other === page);
      other.details.hidden = other !== page;
    }
    for (const { line, from, to } of edges) {
      line.classList.toggle("out", from === page);
      line.classList.toggle("in", to === page);
    }
    one("#summary").hidden = true;
    panel.hidden = !page;
    panel.scrollTop = 0;
  }

  /** @param {Page} page */
  function visit(page) {
    choose(page);
    look({ x: page.x, y: page.y, scale: Math.max(view.scale, 0.9) });
  }

  /** @type {(button: HTMLElement, page: Page) => void} */
  function leadTo(button, page) {
    button.addEventListener("click", () => {
      visit(page);
      panel.focus();
    });
  }

  /** @type {(parent: HTMLElement, heading: string, listed: Page[]) => void} */
  function appendList(parent, heading, listed) {
    if (listed.length === 0) return;
    parent.appendChild(document.createElement("h3")).textContent = heading;
    const list = parent.appendChild(document.createElement("ul"));
    for (const page of listed) {
      const button = list.appendChild(document.createElement("li")).appendChild(document.createElement("button"));
      button.textContent = page.name;
      button.appendChild(document.createElement("small")).textContent =
        (page.box.querySelector(".codes") ?? page.box.querySelector(".caption"))?.textContent ?? "";
      leadTo(button, page);
    }
  }

  /** @type {(shape: Element, action: () => void) => void} */
  const onTap = (shape, action) => shape.addEventListener("click", () => dragged < 6 && action());

  for (const page of pages) {
    for (const button of page.details.querySelectorAll("button")) {
      const target = byKey.get(button.dataset.target);
      if (target) leadTo(button, target);
      else Object.assign(button, { disabled: true, title: phrase("map_beyond") });
    }
    appendList(page.details, phrase("map_comes_from"), edges.filter(({ to }) => to === page).map(({ from }) => from));
    onTap(page.box, () => {
      choose(page);
      if (!isInSight(page)) look({ ...view, x: page.x, y: page.y });
    });
  }

  // A line is too thin to hit, so a wide, unseen twin takes the pointer.
  for (const { line, from, to } of edges) {
    const grip = document.createElementNS("http://www.w3.org/2000/svg", "path");
    grip.setAttribute("class", "grip");
    grip.setAttribute("d", line.getAttribute("d") ?? "");
    grip.appendChild(document.createElementNS(grip.namespaceURI, "title")).textContent = `${from.name} → ${to.name}`;
    grip.addEventListener("pointerenter", () => line.classList.add("pointed"));
    grip.addEventListener("pointerleave", () => line.classList.remove("pointed"));
    onTap(grip, () => visit(to === chosen ? from : to));
    line.after(grip);
  }

  function close() {
    choose();
    map.focus();
  }

  const findings = document.querySelectorAll(".finding").length;
  appendList(one("#summary"), phrase("map_on_these_pages"), pages.filter((page) => page.details.querySelector(".finding")));
  one("#findings").hidden = findings === 0;
  function listFindings() {
    choose();
    panel.hidden = one("#summary").hidden = findings === 0;
  }
  one("#findings").addEventListener("click", () => {
    listFindings();
    panel.focus();
  });
  one("#close").addEventListener("click", close);

  // Search

  /** @type {Page[]} */
  let found = [];
  let shown = -1;

  function search() {
    const words = folded(query.value).trim();
    /** @param {Page} page */
    const rank = (page) => Number(folded(page.name) === words) + Number(folded(page.name).includes(words));
    found = words ? pages.filter((page) => page.words.includes(words)).sort((a, b) => rank(b) - rank(a)) : [];
    shown = -1;
    pages.forEach((page) => page.box.classList.toggle("found", found.includes(page)));
    map.classList.toggle("searching", words !== "");
    one("output").textContent = words && phrase("map_found", { count: found.length });
  }
  query.addEventListener("input", search);
  one("form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (found.length === 0) return;
    shown = (shown + 1) % found.length;
    one("output").textContent = phrase("map_found_position", { position: shown + 1, count: found.length });
    visit(found[shown]);
  });

  // Keys

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => pan(-80, 0),
    ArrowRight: () => pan(80, 0),
    ArrowUp: () => pan(0, -80),
    ArrowDown: () => pan(0, 80),
    "+": () => zoom(1.4),
    "=": () => zoom(1.4),
    "-": () => zoom(1 / 1.4),
    0: fit,
    "/": () => query.select(),
    Enter: () => {
      choose(middlePage());
      panel.focus();
    },
  };
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return close();
    const focus = document.activeElement;
    const isTaken = focus === query || (panel.contains(focus) && event.key.startsWith("Arrow"));
    const isPress = event.key === "Enter" && focus !== map && focus !== document.body;
    if (isTaken || isPress || event.ctrlKey || event.metaKey || event.altKey || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  });

  // For a page that embeds this one

  /** @param {string | null} [id] */
  const pageCalled = (id) => byKey.get([...(id ?? "")].map((character) => character.codePointAt(0)?.toString(16)).join("-"));
  /** @param {Page} page */
  const idOf = (page) => (page.details.dataset.page ?? "").replace(/(\w+)-?/g, (_, code) => String.fromCodePoint(parseInt(code, 16)));

  /** What the user has done to this map. It goes by pages, since an edit moves every box. */
  function state() {
    const middle = isPlaced ? middlePage() : undefined;
    return {
      middle: middle && { id: idOf(middle), x: view.x - middle.x, y: view.y - middle.y },
      view: isPlaced ? view : null,
      open: chosen && idOf(chosen),
      listsFindings: !one("#summary").hidden,
      scroll: panel.scrollTop,
      query: query.value,
      shown,
      isTyping: document.hasFocus() && document.activeElement === query,
    };
  }

  const gamebookMap = {
    /** @param {string | null} [id] The page where the reader stands, which is brought into sight. */
    mark(id) {
      const here = pageCalled(id);
      pages.forEach((page) => page.box.classList.toggle("reader", page === here));
      if (here && map.clientWidth > 0 && !isInSight(here)) look({ ...view, x: here.x, y: here.y });
    },
    /** Whether this is a part of a map that leaves out the page, or one next to it. @param {string} id */
    stopsShortOf(id) {
      const marks = pageCalled(id)?.details.dataset;
      return Boolean(one("[data-centre]")) && (!marks || ("rim" in marks && !("centre" in marks)));
    },
    /** @param {string} id */
    open(id) {
      const page = pageCalled(id);
      if (page) visit(page);
    },
    /** Gives every written page a button. @type {(label: string, action: (id: string) => void) => void} */
    addAction(label, action) {
      for (const page of pages.filter(({ details }) => "written" in details.dataset)) {
        const button = Object.assign(document.createElement("button"), { className: "action", textContent: label });
        button.addEventListener("click", () => action(idOf(page)));
        page.details.querySelector(":scope > :not(h2, small)")?.before(button);
        if (!button.isConnected) page.details.append(button);
      }
    },
    state,
    /** @param {ReturnType<typeof state>} saved The state of an earlier map of the same book. */
    resume(saved) {
      query.value = saved.query;
      search();
      shown = saved.shown;
      if (saved.isTyping) query.focus({ preventScroll: true });
      if (saved.listsFindings) listFindings();
      else choose(pageCalled(saved.open));
      panel.scrollTop = saved.scroll;
      if (!saved.view) return;
      const anchor = pageCalled(saved.middle?.id);
      look(anchor && saved.middle ? { ...saved.view, x: anchor.x + saved.middle.x, y: anchor.y + saved.middle.y } : saved.view);
    },
    view: () => (isPlaced ? { ...view } : null),
    /** @param {View | null} [saved] */
    restore(saved) {
      if (saved) look(saved);
    },
  };
  Object.assign(window, { gamebookMap });

  // In a hidden frame the map has no size yet, so its opening view has to wait.
  function resized() {
    if (isPlaced) look(view);
    else if (map.clientWidth > 0) openingView();
  }
  new ResizeObserver(resized).observe(one("#stage"));
  resized();
})();
