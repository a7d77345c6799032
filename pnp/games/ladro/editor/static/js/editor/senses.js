// What is seen from the cell under the pen, and how far a noise there carries.

/** @import { Senses } from "../house-types.js" */
/** @import { Canvas } from "./canvas.js" */
/** @import { Work } from "./work.js" */
import { ask, Newest, pause, reasons } from "../api.js";
import { byId, find, html, refill } from "../dom.js";
import { kindOf, symbolAt } from "../sketch.js";
import { say } from "../words.js";

/** So that nothing flickers under a pen that is only passing. */
const MILLISECONDS_AT_REST = 70;

export class SensesOverlay {
  #asking = new Newest();
  #cell = "";

  /**
   * @param {Work} work
   * @param {Canvas} canvas
   */
  constructor(work, canvas) {
    this.work = work;
    this.canvas = canvas;
    work.addEventListener("change", () => this.#look());
  }

  /** @param {string} cell Empty for none. */
  hover(cell) {
    if (cell !== this.#cell) {
      this.#cell = cell;
      this.#look();
    }
  }

  async #look() {
    const [cell, signal] = [this.#cell, this.#asking.start()];
    byId("whereabouts").textContent = this.#describe(cell);
    this.#show(cell, { views: [], noises: [] });
    await Promise.all([pause(MILLISECONDS_AT_REST), this.work.checked]);
    if (cell && !signal.aborted) {
      const asked = ask("houses/senses", { ...this.work.body, cell }, signal);
      await asked.then((senses) => this.#show(cell, senses), reasons);
    }
  }

  /** @param {string} cell */
  #describe(cell) {
    const { sketch } = this.work;
    const symbol = symbolAt(sketch, cell);
    const passing = Object.entries(this.work.draft.routes).filter(
      ([, route]) => cell in route.facings,
    );
    const facts = [
      cell,
      say(`cell-${kindOf(symbol)}`, { cost: symbol }),
      sketch.exits.includes(cell) && say("cell-exit"),
      ...passing.map(([name]) => say("cell-patrol", { name })),
      sketch.patrols.some(({ starts }) => cell in starts) && say("cell-start"),
    ];
    return symbol ? facts.filter(Boolean).join(" · ") : "";
  }

  /**
   * @param {string} cell
   * @param {Senses} senses
   */
  #show(cell, senses) {
    const views = find("sight", HTMLInputElement).checked ? senses.views : [];
    const noises = find("noise", HTMLInputElement).checked ? senses.noises : [];
    this.canvas.drawSenses(cell, { views, noises });
    const sights = views
      .slice(0, 2)
      .map((_, n) =>
        html("span", { class: n ? "seen also" : "seen" }, say(n ? "seen-returning" : "seen")),
      );
    const sounds = noises.map(({ noise, actions }) => {
      const names = actions.map((action) => say(`noise-${action}`)).join(", ");
      return html("span", {}, html("b", {}, String(noise)), names);
    });
    refill(
      byId("senses-key"),
      ...sights,
      sounds.length > 0 && html("span", {}, say("heard")),
      ...sounds,
    );
  }
}
