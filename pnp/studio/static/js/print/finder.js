// The field that finds pieces on the mat, or words in the rulebook.

/** @import { Book } from "./book.js" */
/** @import { Pieces } from "./pieces.js" */
/** @import { Selection } from "./selection.js" */
import { byId, find } from "../dom.js";
import { say } from "../words.js";

export class Finder {
  #field = find("find", HTMLInputElement);
  /** @type {Set<string>} */
  #found = new Set();

  /**
   * @param {Pieces} pieces
   * @param {Book} book
   * @param {Selection} selection
   */
  constructor(pieces, book, selection) {
    this.pieces = pieces;
    this.book = book;
    this.#field.addEventListener("input", () => {
      this.search();
      this.#goOn(0);
    });
    this.#field.addEventListener(
      "keydown",
      ({ key, shiftKey }) => key === "Enter" && this.#goOn(shiftKey ? -1 : 1),
    );
    byId("find-next").addEventListener("click", () => this.#goOn(1));
    byId("print-found").addEventListener("click", () => selection.choose(this.#found));
  }

  get #isInBook() {
    return document.body.dataset.view === "rulebook";
  }

  clear() {
    this.#field.value = "";
    this.#field.placeholder = say(this.#isInBook ? "find-words" : "find-pieces");
    this.search();
  }

  /** Look for what is typed, in whatever is now on the mat. */
  search() {
    const typed = this.#field.value.trim();
    if (this.#isInBook) {
      this.book.find(typed);
    } else {
      this.#found = this.pieces.find(typed);
    }
    byId("print-found").hidden = !typed || this.#found.size === 0;
    byId("find-next").hidden = !typed;
    this.#showTally();
  }

  /** @param {number} steps */
  #goOn(steps) {
    if (this.#isInBook) {
      this.book.goOn(steps);
      this.#showTally();
    }
  }

  #showTally() {
    const tally = this.#isInBook ? this.book.tally : say("found", { n: this.#found.size });
    byId("found").textContent = this.#field.value.trim() && tally;
  }
}
