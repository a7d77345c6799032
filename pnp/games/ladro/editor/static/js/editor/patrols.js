// The list of patrols, where the one in hand can be renamed, retyped or removed.

/** @import { Patrol } from "../house-types.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Work } from "./work.js" */
import { byId, choice, find, html, refill, svg } from "../dom.js";
import { routeOf } from "../map.js";
import { announce } from "../shell.js";
import { withPatrol } from "../sketch.js";
import { say } from "../words.js";
import { freshPatrolName, PATROL } from "./tools.js";

export class PatrolList {
  #name = find("patrol-name", HTMLInputElement);
  #waypoints = find("waypoints", HTMLInputElement);
  /** What the patrol goes back to while the name that is typed won't do. */
  #nameBefore = "";
  #shown = "";

  /**
   * @param {Work} work
   * @param {Palette} palette
   */
  constructor(work, palette) {
    this.work = work;
    this.palette = palette;
    byId("add-patrol").addEventListener("click", () => {
      palette.take({ tool: PATROL, patrol: freshPatrolName(work.sketch) });
      byId("map").focus();
      announce(say("first-waypoint"));
    });
    // Each keystroke is an edit, so that saving or leaving never misses one.
    this.#name.addEventListener("focus", () => {
      this.#nameBefore = this.#name.value;
    });
    this.#name.addEventListener("input", () => {
      const name = this.#isNameFree() ? this.#name.value.trim() : this.#nameBefore;
      this.#name.ariaInvalid = String(!this.#isNameFree());
      this.#change({ name }, `name of ${this.#nameBefore}`);
    });
    this.#name.addEventListener("blur", () => {
      if (this.#name.ariaInvalid === "true") {
        announce(say("name-taken"));
        this.#name.ariaInvalid = "false";
        this.show();
      }
    });
    this.#waypoints.addEventListener("input", () =>
      this.#change({ waypoints: this.#typedWaypoints() }, `waypoints of ${this.#inHand?.name}`),
    );
    byId("remove-patrol").addEventListener("click", () => this.#remove());
  }

  get #inHand() {
    const { tool, patrol } = this.palette.hand;
    return this.work.sketch.patrols.find(({ name }) => tool === PATROL && name === patrol);
  }

  show() {
    const [{ patrols }, inHand] = [this.work.sketch, this.#inHand];
    const colours = Object.entries(this.work.draft.routes).map(([name, { colour }]) => [
      name,
      colour,
    ]);
    // Redrawing for nothing would take a button away from under a click.
    const signature = JSON.stringify([patrols, colours, inHand?.name]);
    if (signature !== this.#shown) {
      this.#shown = signature;
      refill(
        byId("patrols"),
        ...patrols.map((one, n) => this.#item(one, n, one === inHand)),
        patrols.length === 0 && html("li", { class: "note" }, say("no-patrols")),
      );
      this.#showShape(inHand?.shape ?? "");
    }
    byId("patrol-fields").hidden = !inHand;
    if (inHand && this.#name.ariaInvalid !== "true" && this.#name.value.trim() !== inHand.name) {
      this.#name.value = inHand.name;
    }
    if (inHand && this.#typedWaypoints().join(" ") !== inHand.waypoints.join(" ")) {
      this.#waypoints.value = inHand.waypoints.join(" ");
    }
  }

  /**
   * @param {Patrol} patrol
   * @param {number} number
   * @param {boolean} isInHand
   */
  #item(patrol, number, isInHand) {
    const route = routeOf(this.work.draft.routes, patrol.name);
    const look = { class: "lane", color: route?.colour, "stroke-dasharray": route?.dashes };
    const lane = svg("path", { ...look, d: "M1 2H21" });
    const sample = svg("svg", { class: "map", viewBox: "0 0 22 4", "aria-hidden": "true" }, lane);
    const facts = `${say(patrol.shape)} · ${say("slots", { n: Object.keys(patrol.starts).length })}`;
    const take = () => this.palette.take({ tool: PATROL, patrol: patrol.name });
    const attributes = {
      "aria-pressed": String(isInHand),
      "data-key": `patrol ${number}`,
      onclick: take,
    };
    const button = html(
      "button",
      attributes,
      sample,
      html("b", {}, patrol.name),
      html("small", {}, facts),
    );
    return html("li", {}, button);
  }

  /** @param {string} current */
  #showShape(current) {
    refill(
      byId("patrol-shape"),
      choice(say("shape"), ["line", "loop"], say, current, (shape) =>
        this.#change({ shape: shape === "loop" ? shape : "line" }),
      ),
    );
  }

  #typedWaypoints() {
    return this.#waypoints.value.toUpperCase().match(/[^\s,;]+/g) ?? [];
  }

  #isNameFree() {
    const name = this.#name.value.trim();
    const others = this.work.sketch.patrols.filter((one) => one !== this.#inHand);
    return name !== "" && others.every((other) => other.name !== name);
  }

  /**
   * @param {Partial<Patrol>} changes
   * @param {unknown} [gesture]
   */
  #change(changes, gesture) {
    const patrol = this.#inHand;
    if (patrol) {
      const changed = withPatrol(this.work.sketch, { ...patrol, ...changes }, patrol.name);
      this.work.revise(changed, gesture);
    }
  }

  #remove() {
    const { sketch } = this.work;
    this.work.revise({ ...sketch, patrols: sketch.patrols.filter((one) => one !== this.#inHand) });
    byId("add-patrol").focus();
  }
}
