// Which parts of the game to print, in the names that `--only` takes. The tab remembers them.

/** @import { Component, Part } from "../types.js" */
import { byId, find, html, refill } from "../dom.js";
import { recallInTab, rememberInTab } from "../memory.js";
import { announce } from "../shell.js";
import { lang, say, someOf } from "../words.js";
import { gameName, shown } from "./address.js";

/**
 * Something that can be chosen, or a group of such things.
 * @typedef {object} Branch
 * @property {string} name Empty if it can be chosen only by naming all that is in it.
 * @property {string} title
 * @property {Branch[]} inner
 */

/** @type {(branch: Branch) => Branch[]} */
const leavesOf = (branch) => (branch.inner.length > 0 ? branch.inner.flatMap(leavesOf) : [branch]);

export class Selection {
  /** @type {Branch} */
  #whole = { name: "", title: "", inner: [] };
  /** @type {Part[]} */
  #boards = [];
  /** @type {Set<string>} The leaves that are ticked in the dialog. */
  #ticked = new Set();
  /** @type {Map<Branch, HTMLInputElement>} */
  #boxes = new Map();
  #dialog = find("selection", HTMLDialogElement);

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    byId("select").addEventListener("click", () => this.#ask());
    byId("select-done").addEventListener("click", () => this.choose(this.#ticked));
  }

  get #key() {
    return `only ${gameName} ${shown("sheet")}`;
  }

  /** @returns {string[]} None stands for everything. */
  get only() {
    return recallInTab(this.#key, []);
  }

  /** The names of the single things that are chosen: `component/item`, and the parts'. */
  get chosen() {
    const only = new Set(this.only);
    /** @type {(branch: Branch) => Branch[]} */
    const within = (branch) =>
      only.size === 0 || only.has(branch.name) ? leavesOf(branch) : branch.inner.flatMap(within);
    return new Set(within(this.#whole).map(({ name }) => name));
  }

  /**
   * What there is to choose from. Whatever the game no longer has is let go.
   * @param {Component[]} components
   * @param {Part[]} parts
   * @param {boolean} isCertain Whether the game could be read whole.
   */
  offer(components, parts, isCertain) {
    /** @type {(part: Part) => Branch} */
    const leaf = ({ name, title }) => ({ name, title: title[lang], inner: [] });
    this.#boards = parts.filter(({ isBoard }) => isBoard);
    const groups = [
      { name: "", title: say("boards"), inner: this.#boards.map(leaf) },
      { name: "components", title: say("components"), inner: branchesOf(components) },
    ];
    const others = parts.filter(({ isBoard }) => !isBoard).map(leaf);
    const inner = [...groups.filter((group) => group.inner.length > 0), ...others];
    this.#whole = { name: "", title: say("everything"), inner };
    /** @type {(branch: Branch) => string[]} */
    const namesIn = (branch) => [branch.name, ...branch.inner.flatMap(namesIn)];
    const known = new Set(namesIn(this.#whole));
    const left = this.only.filter((name) => known.has(name));
    if (isCertain && left.length < this.only.length) {
      rememberInTab(this.#key, left);
      announce(say("selection-gone"));
    }
    this.#summarise();
  }

  /** @param {Set<string>} leaves */
  choose(leaves) {
    /** @type {(branch: Branch) => boolean} */
    const isWhole = (branch) => leavesOf(branch).every(({ name }) => leaves.has(name));
    /** @type {(branch: Branch) => string[]} */
    const shortest = (branch) =>
      branch.name && isWhole(branch) ? [branch.name] : branch.inner.flatMap(shortest);
    rememberInTab(this.#key, isWhole(this.#whole) ? [] : shortest(this.#whole));
    this.#summarise();
    this.changed();
  }

  #summarise() {
    const only = new Set(this.only);
    /** @type {(branch: Branch) => string[]} */
    const titles = (branch) =>
      only.has(branch.name) ? [branch.title] : branch.inner.flatMap(titles);
    const all = only.size > 0 ? titles(this.#whole) : [say("everything")];
    byId("selected").textContent = someOf(all);
    const first = this.#boards.filter(({ isForAStart }) => isForAStart);
    const names = someOf(first.map(({ title }) => title[lang]));
    const isWorthSaying = first.length > 0 && first.length < this.#boards.length;
    byId("enough").hidden = !isWorthSaying || only.size > 0;
    refill(
      byId("enough"),
      say("enough", { n: first.length, names }),
      html(
        "button",
        { class: "link", onclick: () => this.#leaveOutSpareBoards() },
        say("only-those"),
      ),
    );
  }

  #leaveOutSpareBoards() {
    const spare = this.#boards.filter(({ isForAStart }) => !isForAStart).map(({ name }) => name);
    this.choose(new Set([...this.chosen].filter((name) => !spare.includes(name))));
    byId("select").focus();
  }

  #ask() {
    this.#ticked = this.chosen;
    this.#boxes.clear();
    refill(byId("branches"), this.#item(this.#whole, 0));
    this.#showTicks();
    this.#dialog.showModal();
  }

  /**
   * @param {Branch} branch
   * @param {number} depth
   * @returns {HTMLElement}
   */
  #item(branch, depth) {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      for (const { name } of leavesOf(branch)) {
        this.#ticked[box.checked ? "add" : "delete"](name);
      }
      this.#showTicks();
    });
    this.#boxes.set(branch, box);
    const label = html("label", {}, box, branch.title);
    if (leavesOf(branch).length === 1) {
      return html("li", {}, label);
    }
    const list = html("ul", {}, ...branch.inner.map((one) => this.#item(one, depth + 1)));
    const summary = html("summary", {}, say("one-by-one", { n: branch.inner.length }));
    return html("li", {}, label, depth < 2 ? list : html("details", {}, summary, list));
  }

  #showTicks() {
    for (const [branch, box] of this.#boxes) {
      const ticks = leavesOf(branch).map(({ name }) => this.#ticked.has(name));
      box.checked = !ticks.includes(false);
      box.indeterminate = !box.checked && ticks.includes(true);
    }
    find("select-done", HTMLButtonElement).disabled = this.#ticked.size === 0;
  }
}

/**
 * @param {Component[]} components
 * @returns {Branch[]}
 */
function branchesOf(components) {
  return components
    .filter(({ pieces }) => pieces.length > 0)
    .map((component) => {
      const { id, name, pieces } = component;
      const titles = new Map(pieces.map((piece) => [`${id}/${piece.id}`, piece.name[lang]]));
      // Its id would also choose any other component's item that is called the same.
      const isAmbiguous = components.some(
        (other) => other !== component && other.pieces.some((piece) => piece.id === id),
      );
      const inner = [...titles].map(([item, title]) => ({ name: item, title, inner: [] }));
      return { name: isAmbiguous ? "" : id, title: name[lang], inner };
    });
}
