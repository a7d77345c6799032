// The rack of tools, and what is in hand.

/** @import { Patrol } from "../house-types.js" */
/** @import { Hand, Tool } from "./tools.js" */
/** @import { Work } from "./work.js" */
import { byId, choice, html, refill, svg } from "../dom.js";
import { asCode } from "../findings.js";
import { HEXAGON } from "../hexes.js";
import { fitting, slot } from "../map.js";
import { cellsOf, kindOf } from "../sketch.js";
import { say } from "../words.js";
import { ENTRY, TOOLS, WALL } from "./tools.js";

/** @type {Record<string, () => SVGElement[]>} */
const EMBLEMS = {
  look: () => [
    svg("use", {
      class: "icon",
      href: "/static/icons.svg#sight",
      x: -7.5,
      y: -7.5,
      width: 15,
      height: 15,
    }),
  ],
  room: () => [svg("path", { class: "ground floor", d: "M-5.5-4.5h11v9h-11Z" })],
  patrol: () => [
    svg("path", { class: "lane", d: "M-5 4-1-3.5H5" }),
    ...[
      [-5, 4],
      [-1, -3.5],
      [5, -3.5],
    ].map(([cx, cy]) => svg("circle", { class: "arrow", cx, cy, r: 2.1 })),
  ],
  start: () => [svg("g", { transform: "translate(-2 0) scale(0.95)" }, ...slot([0]))],
  label: () => [svg("text", { class: "cost", y: 3 }, "Aa")],
};

/**
 * One cell on its own.
 * @param {string} symbol
 * @param {SVGElement[]} [emblem] In place of what usually stands on it.
 */
function swatch(symbol, emblem = fitting(symbol, kindOf(symbol) === "exit" ? 0 : null)) {
  const ground = svg("path", { class: `ground swatch ${kindOf(symbol)}`, d: HEXAGON });
  const attributes = { class: "map", viewBox: "-12.5 -12.5 25 25", "aria-hidden": "true" };
  return svg("svg", attributes, ground, ...emblem);
}

/**
 * Findings speak of a map's symbols, which whoever draws knows as tools.
 * @param {string} text
 */
export function asTool(text) {
  const kind = kindOf(text);
  if (text.length !== 1 || kind === "unknown") {
    return asCode(text);
  }
  const name = kind === "entry" ? text : say(`tool-${kind}`);
  return html(
    "span",
    { class: "symbol", role: "img", "aria-label": name, title: name },
    text,
    swatch(text),
  );
}

export class Palette {
  /** @type {Hand} */
  hand = { tool: WALL, cost: "2", patrol: "" };

  /**
   * @param {Work} work
   * @param {() => void} changed Called when something else is in hand.
   */
  constructor(work, changed) {
    this.work = work;
    this.changed = changed;
    refill(byId("tools"), ...TOOLS.map((tool) => this.#button(tool)));
    this.#show();
    let before = work.sketch.patrols;
    work.addEventListener("change", () => {
      this.#followPatrol(before);
      before = work.sketch.patrols;
    });
  }

  /**
   * The patrol in hand stays there under a new name, and is put down if it is gone.
   * @param {Patrol[]} before
   */
  #followPatrol(before) {
    const { patrols } = this.work.sketch;
    const index = before.findIndex(({ name }) => name === this.hand.patrol);
    if (index >= 0 && patrols.every(({ name }) => name !== this.hand.patrol)) {
      this.hand.patrol = (patrols.length === before.length && patrols[index]?.name) || "";
    }
  }

  /** @param {Partial<Hand>} change */
  take(change) {
    Object.assign(this.hand, change);
    this.#show();
    this.changed();
  }

  /**
   * Take the tool with this shortcut, if there is one. A digit is an entry's cost, and Escape
   * puts the patrol down.
   * @param {string} key
   */
  takeByKey(key) {
    const tool = TOOLS.find((one) => one.key === key.toUpperCase());
    if (tool) {
      this.take({ tool });
    } else if (/^[1-9]$/.test(key)) {
      this.take({ tool: ENTRY, cost: key });
    } else if (key === "escape") {
      this.take({ patrol: "" });
    }
  }

  /** Beside each tool that the rules count, how many the house has and how many it needs. */
  count() {
    const { sketch, house } = this.work;
    const slots = sketch.patrols.flatMap(({ starts }) => Object.keys(starts)).length;
    for (const [name, [least = 0, most]] of Object.entries(house?.needs ?? {})) {
      const n =
        name === "start" ? slots : cellsOf(sketch).filter(({ kind }) => kind === name).length;
      const badge = byId(`count-${name}`);
      badge.textContent = n < least ? `${n}/${least}` : String(n);
      badge.title = most ? say("needs-range", { least, most }) : say("needs-least", { least });
      badge.classList.toggle("is-off", n < least || n > (most ?? n));
    }
  }

  /** @param {Tool} tool */
  #button(tool) {
    const { name, key, symbol } = tool;
    const radio = html("input", {
      type: "radio",
      name: "tool",
      value: name,
      "aria-label": say(`tool-${name}`),
      "aria-keyshortcuts": key,
      onchange: () => this.take({ tool }),
    });
    const emblem = swatch(symbol, EMBLEMS[name]?.());
    const count = html("small", { id: `count-${name}` });
    return html(
      "label",
      {},
      radio,
      html("span", {}, emblem, html("b", {}, say(`tool-${name}`)), count, html("kbd", {}, key)),
    );
  }

  #show() {
    const { tool, cost } = this.hand;
    for (const radio of byId("tools").querySelectorAll("input")) {
      radio.checked = radio.value === tool.name;
    }
    const costs = choice(say("entry-cost"), [..."123456789"], String, cost, (chosen) =>
      this.take({ cost: chosen }),
    );
    refill(byId("tool-help"), html("span", {}, say(`help-${tool.name}`)), tool === ENTRY && costs);
  }
}
