// Generating a house, or all of it but the rooms that are ticked.

/** @import { Room } from "../house-types.js" */
/** @import { Canvas } from "./canvas.js" */
/** @import { Work } from "./work.js" */
import { ask } from "../api.js";
import { byId, choice, html, refill } from "../dom.js";
import { whyRefused } from "../findings.js";
import { announce } from "../shell.js";
import { say, sayFor, worded } from "../words.js";

const SEEDS = 1_000_000;

export class HouseGenerator {
  #sheets = "2";
  /** @type {Set<string>} A cell of each room that is kept. */
  #kept = new Set();
  /** @type {Room[]} */
  #rooms = [];

  /**
   * @param {Work} work
   * @param {Canvas} canvas
   */
  constructor(work, canvas) {
    this.work = work;
    this.canvas = canvas;
    const sheets = choice(say("house-size"), ["1", "2"], sayFor("sheets"), this.#sheets, (n) => {
      this.#sheets = n;
    });
    refill(byId("generate-sheets"), sheets);
    byId("generate").addEventListener("click", () => this.#generate());
    work.addEventListener("check", () => this.#follow());
    const query = new URLSearchParams(location.search);
    if (query.has("generate")) {
      query.delete("generate");
      history.replaceState(null, "", `?${query}`);
      byId("generator").toggleAttribute("open", true);
      this.#generate();
    }
  }

  async #generate() {
    const [button, { work }] = [byId("generate"), this];
    if (button.ariaBusy === "true") {
      return;
    }
    button.ariaBusy = "true";
    const before = work.sketch;
    const seed = Math.floor(Math.random() * SEEDS);
    const wish = { seed, sheets: Number(this.#sheets), keep: [...this.#kept] };
    try {
      const { sketch } = await ask("houses/generate", { ...work.body, ...wish });
      if (work.sketch === before) {
        work.revise(sketch);
      } else {
        announce(say("generated-late"));
      }
    } catch (error) {
      announce(whyRefused(error));
    }
    button.ariaBusy = "false";
  }

  /** A room stays ticked for as long as its cell is in a room. */
  #follow() {
    this.#rooms = this.work.house?.rooms ?? [];
    const cells = new Set(this.#rooms.flatMap((room) => room.cells));
    this.#kept = new Set([...this.#kept].filter((cell) => cells.has(cell)));
    refill(byId("kept-rooms"), ...this.#rooms.map((room) => this.#tick(room)));
    this.#show();
  }

  /** @param {Room} room */
  #isKept({ cells }) {
    return cells.some((cell) => this.#kept.has(cell));
  }

  /** @param {Room} room */
  #tick(room) {
    const [first = ""] = room.cells;
    const onchange = () => {
      const others = [...this.#kept].filter((cell) => !room.cells.includes(cell));
      this.#kept = new Set(this.#isKept(room) ? others : [...others, first]);
      this.#show();
    };
    const checked = this.#isKept(room);
    const box = html("input", { type: "checkbox", checked, onchange, "data-key": first });
    const names = room.cells.map((cell) => worded(this.work.sketch.rooms[cell] ?? ""));
    const name = names.find(Boolean) ?? say("room-at", { cell: first });
    return html("label", { class: "toggle" }, box, html("span", {}, name));
  }

  #show() {
    const kept = this.#rooms.filter((room) => this.#isKept(room));
    this.canvas.drawKept(kept.flatMap((room) => room.cells));
    byId("generate").textContent = say(kept.length > 0 ? "generate-rest" : "generate-house");
    byId("generate-sheets").hidden = kept.length > 0;
  }
}
