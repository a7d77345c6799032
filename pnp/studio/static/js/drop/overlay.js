// A page of the PDF with its cards marked, and a grid over it that can be dragged.

/** @import { Box, Grid, Page, Pair } from "./types.js" */
import { find, pointIn, svg } from "../dom.js";

const HANDLE_PIXELS = 11;
const STILL_PIXELS = 4;
const SMALLEST = 5;

/** @type {(make: (axis: 0 | 1) => number) => Pair} */
const pair = (make) => [Math.round(make(0) * 100) / 100, Math.round(make(1) * 100) / 100];

/** @type {(box: Box, kind?: string) => SVGElement} */
const rect = ([x, y, width, height], kind) => svg("rect", { x, y, width, height, class: kind });

/** @type {(grid: Grid, column: number, row: number) => Pair} */
const corner = ({ origin, size, gutter }, column, row) =>
  pair((n) => origin[n] + (n ? row : column) * (size[n] + gutter[n]));

/** @param {Grid} grid */
function farCorner(grid) {
  const last = corner(grid, grid.counts[0] - 1, grid.counts[1] - 1);
  return pair((n) => last[n] + grid.size[n]);
}

/**
 * The grid once one of its handles, or else all of it, has moved that far. It stays on the page.
 * @param {Grid} grid
 * @param {string | undefined} handle
 * @param {Pair} by
 * @param {Pair} paper
 * @returns {Grid}
 */
function dragged(grid, handle, by, paper) {
  const far = farCorner(grid);
  const shift = pair((n) => {
    const spare = (grid.size[n] - SMALLEST) * grid.counts[n];
    const least = handle === "far" ? -spare : -grid.origin[n];
    return Math.max(least, Math.min(by[n], handle === "near" ? spare : paper[n] - far[n]));
  });
  const growth = handle === "far" ? 1 : handle === "near" ? -1 : 0;
  return {
    ...grid,
    origin: handle === "far" ? grid.origin : pair((n) => grid.origin[n] + shift[n]),
    size: pair((n) => grid.size[n] + (growth * shift[n]) / grid.counts[n]),
  };
}

export class Overlay {
  #root = find("overlay", SVGSVGElement);
  #picture = svg("image");
  #cards = svg("g");
  #lines = svg("g", { class: "grid" });
  /** @type {Page} */
  #page = { size: [1, 1], cards: [] };
  /** @type {Grid | null} */
  #grid = null;

  /**
   * @param {(grid: Grid) => void} moved
   * @param {(id: string) => void} tapped
   */
  constructor(moved, tapped) {
    this.moved = moved;
    this.tapped = tapped;
    this.#root.append(this.#picture, this.#cards, this.#lines);
    this.#root.addEventListener("pointerdown", (event) => event.button || this.#follow(event));
    new ResizeObserver(() => this.#draw(this.#grid)).observe(this.#root);
  }

  /**
   * @param {Page} page
   * @param {string} picture Its address.
   * @param {Grid | null} grid
   * @param {(id: string) => boolean} isLeftOut
   */
  show(page, picture, grid, isLeftOut) {
    const [width, height] = page.size;
    this.#page = page;
    this.#grid = grid;
    this.#root.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#root.classList.toggle("is-guess", page.cards.length === 0);
    this.#root.classList.toggle("has-grid", grid !== null);
    for (const [name, value] of Object.entries({ href: picture, width, height })) {
      this.#picture.setAttribute(name, String(value));
    }
    const kind = (/** @type {string | null} */ id) =>
      id === null ? "back" : isLeftOut(id) ? "left-out" : "found";
    this.#cards.replaceChildren(...page.cards.map(({ id, box }) => rect(box, kind(id))));
    this.#draw(grid);
  }

  /** @param {Grid | null} grid */
  #draw(grid) {
    this.#lines.replaceChildren();
    if (!grid) {
      return;
    }
    const [columns, rows] = grid.counts;
    for (let n = 0; n < columns * rows; n++) {
      this.#lines.append(
        rect([...corner(grid, n % columns, Math.floor(n / columns)), ...grid.size]),
      );
    }
    const r = HANDLE_PIXELS / (this.#root.getScreenCTM()?.a || 1);
    for (const [handle, [cx, cy]] of Object.entries({ near: grid.origin, far: farCorner(grid) })) {
      this.#lines.append(svg("circle", { cx, cy, r, "data-handle": handle }));
    }
  }

  /** @param {PointerEvent} down */
  #follow(down) {
    const start = pointIn(this.#root, down);
    const target = down.target instanceof SVGElement ? down.target : null;
    const handle = target?.dataset.handle;
    const grid = this.#lines.contains(target) ? this.#grid : null;
    /** @type {Grid | null} */
    let latest = null;
    const gesture = new AbortController();
    /** @type {(name: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent) => void) => void} */
    const on = (name, act) => this.#root.addEventListener(name, act, { signal: gesture.signal });
    const hasMoved = (/** @type {PointerEvent} */ event) =>
      Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > STILL_PIXELS;
    this.#root.setPointerCapture(down.pointerId);
    on("pointermove", (event) => {
      if (grid && (latest || hasMoved(event))) {
        const now = pointIn(this.#root, event);
        const by = pair((n) => now[n] - start[n]);
        latest = dragged(grid, handle, by, this.#page.size);
        this.#draw(latest);
      }
    });
    on("pointercancel", () => {
      gesture.abort();
      this.#draw(this.#grid);
    });
    on("pointerup", (event) => {
      gesture.abort();
      if (latest) {
        this.#grid = latest;
        this.moved(latest);
      } else if (!handle && !hasMoved(event)) {
        this.#tap(start);
      }
    });
  }

  /** @param {Pair} spot */
  #tap([x, y]) {
    for (const { id, box } of this.#page.cards) {
      const [left, top, width, height] = box;
      if (id !== null && left < x && x < left + width && top < y && y < top + height) {
        this.tapped(id);
      }
    }
  }
}
