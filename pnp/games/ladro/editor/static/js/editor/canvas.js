// The map on the drawing board, in layers that are redrawn apart.

/** @import { Senses, Sketch } from "../house-types.js" */
/** @import { Finding } from "../types.js" */
/** @import { Hand } from "./tools.js" */
/** @import { Work } from "./work.js" */
import { byId, pointIn, refill, retouch, svg } from "../dom.js";
import { area, around, at, CELL, cellName, HEXAGON, ROW } from "../hexes.js";
import {
  drawFittings,
  drawGround,
  drawPatrols,
  drawRoomNames,
  routeOf,
  viewBoxOf,
} from "../map.js";
import { cellsOf, sizeOf, symbolAt } from "../sketch.js";
import { PATROL } from "./tools.js";

const MARGIN = 9;

export class Canvas {
  #layers = {
    ground: svg("g"),
    kept: svg("g", { id: "kept" }),
    senses: svg("g", { id: "senses" }),
    reach: svg("g"),
    patrols: svg("g"),
    fittings: svg("g"),
    names: svg("g"),
    signs: svg("g"),
    faults: svg("g", { id: "faults" }),
    spotlight: svg("g", { id: "spotlight" }),
    cursor: svg("g", { id: "cursor" }),
  };
  #root = svg(
    "svg",
    { class: "map", "aria-hidden": "true" },
    hatching(),
    ...Object.values(this.#layers),
  );
  /** @type {Sketch | null} */
  #shown = null;

  constructor() {
    byId("map").append(this.#root);
  }

  /** @param {PointerEvent} event */
  pointOf(event) {
    return pointIn(this.#root, event);
  }

  /** @param {Sketch} sketch Only the cells that differ from the last, and their neighbours, are drawn. */
  drawSketch(sketch) {
    const { ground, fittings, names, spotlight } = this.#layers;
    const [before, viewBox] = [this.#shown, viewBoxOf(sketch, MARGIN)];
    if (before && viewBox === this.#root.getAttribute("viewBox")) {
      const cells = cellsOf(sketch).map(({ cell }) => cell);
      const painted = cells.filter((cell) => symbolAt(before, cell) !== symbolAt(sketch, cell));
      const exits = [...before.exits, ...sketch.exits];
      const due = new Set([...painted, ...painted.flatMap(around), ...exits]);
      const isDue = (/** @type {string} */ cell) => due.has(cell);
      const places = cells.flatMap((cell, place) => (due.has(cell) ? [place] : []));
      swap(ground, places, drawGround(sketch, isDue));
      swap(fittings, places, drawFittings(sketch, isDue));
    } else {
      this.#root.setAttribute("viewBox", viewBox);
      refill(ground, ...drawGround(sketch), ...coordinates(sketch));
      refill(fittings, ...drawFittings(sketch));
    }
    this.#shown = sketch;
    retouch(names, drawRoomNames(sketch));
    refill(spotlight);
  }

  /**
   * @param {Work} work
   * @param {Hand} hand
   */
  drawPatrols({ sketch, draft: { routes } }, { tool, patrol }) {
    byId("map").dataset.tool = tool.name;
    const chosen = tool === PATROL ? patrol : undefined;
    retouch(this.#layers.patrols, drawPatrols(sketch, routes, chosen));
    const route = routeOf(routes, chosen ?? "");
    const isOpen = sketch.patrols.some(({ name, shape }) => name === chosen && shape === "line");
    const free = route && isOpen ? route.inReach.filter((cell) => !(cell in route.facings)) : [];
    const rings = free.map((cell) =>
      svg("circle", { class: "in-reach", r: 3.4, color: route?.colour, transform: at(cell) }),
    );
    retouch(this.#layers.reach, rings);
  }

  /** @param {Finding[]} findings */
  drawFaults(findings) {
    const worst = new Map(
      findings
        .toReversed()
        .flatMap(({ cells = [], severity }) => cells.map((cell) => [cell, severity])),
    );
    const rings = [...worst].map(([cell, severity]) =>
      svg(
        "g",
        { class: `fault ${severity}`, transform: `${at(cell)} scale(0.9)`, "data-fault": cell },
        svg("path", { class: "halo", d: HEXAGON }),
        svg("path", { d: HEXAGON }),
      ),
    );
    retouch(this.#layers.faults, rings);
  }

  /** @param {string[]} cells Of the rooms that generating leaves alone. */
  drawKept(cells) {
    retouch(this.#layers.kept, [svg("path", { class: "kept", d: area(cells) })]);
  }

  /** @param {string[]} cells To draw the eye to. */
  drawSpotlight(cells) {
    const rings = cells.map((cell) =>
      svg("g", { transform: at(cell) }, svg("path", { class: "spotlight", d: HEXAGON })),
    );
    refill(this.#layers.spotlight, ...rings);
  }

  /** @param {string} cell Empty for none. */
  drawCursor(cell) {
    const looks = cell ? ["halo", "cursor"] : [];
    const rings = looks.map((look) =>
      svg("path", { class: look, d: HEXAGON, transform: at(cell) }),
    );
    retouch(this.#layers.cursor, rings);
  }

  /**
   * @param {string} cell
   * @param {Senses} senses
   */
  drawSenses(cell, { views, noises }) {
    const lit = views.map(({ cells }, n) =>
      svg("path", {
        class: n ? "seen also" : "seen",
        d: area(cells),
        "data-seen": cells.join(" "),
      }),
    );
    const ripples = noises.map(({ noise, cells }) =>
      svg("path", {
        class: "heard",
        d: area(cells),
        "data-noise": noise,
        "data-heard": cells.join(" "),
      }),
    );
    refill(this.#layers.senses, ...(views.length > 0 ? lit : ripples));
    const quietest = new Map(
      noises.toReversed().flatMap(({ noise, cells }) => cells.map((other) => [other, noise])),
    );
    quietest.delete(cell);
    const gazes = views.map(({ facing }) =>
      svg("path", { class: "gaze", d: "M11.5-4.5 17 0 11.5 4.5Z", transform: at(cell, facing) }),
    );
    const tags = [...quietest].map(([other, noise]) =>
      svg("text", { class: "noise", transform: at(other), y: -4.8 }, String(noise)),
    );
    refill(this.#layers.signs, ...tags, ...gazes);
  }
}

/**
 * @param {Element} layer
 * @param {number[]} places
 * @param {Element[]} drawn One for each place.
 */
function swap(layer, places, drawn) {
  for (const [index, place] of places.entries()) {
    const [old, fresh] = [layer.children[place], drawn[index]];
    if (fresh && !fresh.isEqualNode(old ?? null)) {
      old?.replaceWith(fresh);
    }
  }
}

/** For what a sentinel sees when it comes the other way. */
function hatching() {
  const tile = {
    width: 3,
    height: 3,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(45)",
  };
  const stripe = svg("rect", { class: "stripe", width: 1.1, height: 3 });
  return svg("defs", {}, svg("pattern", { id: "hatching", ...tile }, stripe));
}

/** @param {Sketch} sketch */
function coordinates(sketch) {
  const { rows, columns } = sizeOf(sketch);
  /** @type {(x: number, y: number, text: string) => SVGElement} */
  const label = (x, y, text) => svg("text", { class: "coordinate", x, y }, text);
  return [
    ...Array.from({ length: columns }, (_, n) => label(n * CELL, -14, cellName(0, n).charAt(0))),
    ...Array.from({ length: rows }, (_, n) => label(-15, n * ROW + 1.7, String(n + 1))),
  ];
}
