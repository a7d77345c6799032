// The cards that were found: leaving some out, changing their counts, and pairing their backs.

/** @import { Component, Edit, Item } from "./types.js" */
import { byId, find, html, refill } from "../dom.js";
import { say, worded } from "../words.js";

const MOST_COPIES = 999;

export class Cards {
  /** @type {Component[]} */
  #components = [];
  /** @type {Map<string, Edit>} */
  #edits = new Map();
  /** @type {(component: string, id: string, side: string) => string} */
  #address = () => "";

  /** @type {(() => void)[]} Each shows a count as it now is. */
  #refreshers = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** Those of cards that are still there. */
  get edits() {
    return this.#components.flatMap((component) =>
      component.items.flatMap((item) => {
        const edit = this.#edits.get(`${component.id}/${item.id}`);
        return edit ? this.#editOf(component, item) : [];
      }),
    );
  }

  get total() {
    return this.#components.reduce((sum, component) => sum + this.#totalOf(component), 0);
  }

  forget() {
    this.#edits.clear();
  }

  /**
   * @param {Component[]} components
   * @param {(component: string, id: string, side: string) => string} address That of a picture.
   */
  show(components, address) {
    this.#components = components;
    this.#address = address;
    this.#draw();
  }

  /** @param {string} id */
  isLeftOut(id) {
    return this.#called(id).some(([component, item]) => this.#editOf(component, item).count === 0);
  }

  /** @param {string} id */
  toggle(id) {
    const count = Number(this.isLeftOut(id));
    for (const [component, item] of this.#called(id)) {
      this.#change(component, [item], { count });
    }
  }

  /** @type {(id: string) => (readonly [Component, Item])[]} */
  #called(id) {
    return this.#components.flatMap((component) =>
      component.items
        .filter((item) => item.id === id)
        .map((item) => /** @type {const} */ ([component, item])),
    );
  }

  /** @type {(component: Component, item: Item) => Edit} */
  #editOf(component, { id, count }) {
    const edit = this.#edits.get(`${component.id}/${id}`);
    const isThere = edit?.back && component.items.some((item) => item.id === edit.back);
    const back = isThere ? edit.back : null;
    return { component: component.id, id, count: edit?.count ?? count, back };
  }

  /** @param {Component} component The ids of the cards that serve as backs. */
  #backsOf(component) {
    return new Set(component.items.map((item) => this.#editOf(component, item).back));
  }

  /** @param {Component} component */
  #totalOf(component) {
    const backs = this.#backsOf(component);
    const fronts = component.items.filter((item) => !backs.has(item.id));
    return fronts.reduce((sum, item) => sum + this.#editOf(component, item).count, 0);
  }

  /** @type {(component: Component, items: Item[], change: Partial<Edit>) => void} */
  #change(component, items, change) {
    for (const item of items) {
      const edit = { ...this.#editOf(component, item), ...change };
      this.#edits.set(`${component.id}/${item.id}`, edit);
    }
    // A click that ends an edit must still find its target, so a count redraws no tile.
    if ("back" in change) {
      this.#draw();
    }
    for (const refresh of this.#refreshers) {
      refresh();
    }
    this.changed();
  }

  #draw() {
    this.#refreshers = [];
    const trays = this.#components.map((component) => {
      const backs = this.#backsOf(component);
      const size = say("size-rect", { width: component.width, height: component.height });
      const about = html("small");
      this.#keepShowing(() => {
        about.textContent = `${say("pieces-count", { n: this.#totalOf(component) })} · ${size}`;
      });
      const heading = html("h2", {}, worded(component.name), about);
      const fronts = component.items.filter((item) => !backs.has(item.id));
      const tiles = fronts.map((item) => this.#tile(component, item));
      return html("div", { class: "tray" }, heading, html("ul", { class: "tiles" }, ...tiles));
    });
    refill(byId("cards"), ...trays);
  }

  /** @param {() => void} refresh */
  #keepShowing(refresh) {
    this.#refreshers.push(refresh);
    refresh();
  }

  /** @type {(component: Component, id: string, side: string) => HTMLElement} */
  #picture({ id: name, width, height }, id, side) {
    const size = { width: Math.round(width * 10), height: Math.round(height * 10) };
    return html("img", { loading: "lazy", alt: "", ...size, src: this.#address(name, id, side) });
  }

  /** @type {(component: Component, item: Item) => HTMLElement} */
  #tile(component, item) {
    const { id, back } = this.#editOf(component, item);
    const key = `${component.id}/${id}`;
    const set = (/** @type {number} */ wanted) =>
      this.#change(component, [item], {
        count: Math.max(0, Math.min(Math.round(wanted) || 0, MOST_COPIES)),
      });
    const own = item.hasBack ? this.#picture(component, id, "back") : say("drop-back");
    const pairing = html(
      "button",
      {
        type: "button",
        "aria-label": say("drop-back-of", { name: id }),
        "data-key": `back ${key}`,
        onclick: () => this.#pair(component, item),
      },
      back ? this.#picture(component, back, "front") : own,
    );
    const printed = html("input", {
      type: "checkbox",
      "data-key": `printed ${key}`,
      onchange: (event) => set(event.target.checked ? item.count || 1 : 0),
    });
    const copies = html("input", {
      type: "number",
      min: 0,
      max: MOST_COPIES,
      "aria-label": say("drop-copies", { name: id }),
      "data-key": `copies ${key}`,
      onchange: (event) => set(event.target.valueAsNumber),
    });
    const tile = html(
      "li",
      {},
      html("div", { class: "faces" }, this.#picture(component, id, "front"), pairing),
      html("div", { class: "pair" }, html("label", {}, printed, id), copies),
    );
    this.#keepShowing(() => {
      const { count } = this.#editOf(component, item);
      printed.checked = count > 0;
      copies.value = String(count);
      tile.classList.toggle("is-out", count === 0);
    });
    return tile;
  }

  /** @type {(component: Component, item: Item) => void} Ask which card is this one's back. */
  #pair(component, item) {
    const dialog = find("pairing", HTMLDialogElement);
    const choose = (/** @type {string | null} */ back) => {
      const chosen = find("for-all", HTMLInputElement).checked ? component.items : [item];
      const isBack = (/** @type {Item} */ each) => each.id === back;
      this.#change(component, component.items.filter(isBack), { back: null });
      const fronts = chosen.filter((each) => !isBack(each));
      this.#change(component, fronts, { back });
      dialog.close();
    };
    const others = component.items.filter((other) => other !== item);
    const buttons = others.map(({ id }) => {
      const picture = this.#picture(component, id, "front");
      const button = html("button", { type: "button", onclick: () => choose(id) }, picture, id);
      return html("li", {}, button);
    });
    refill(byId("candidates"), ...buttons);
    byId("unpair").onclick = () => choose(null);
    dialog.showModal();
  }
}
