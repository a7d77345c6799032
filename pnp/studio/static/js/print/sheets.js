// The sheets as they will print: those of the pieces, or of one other part.

/** @import { Page, Part, Text } from "../types.js" */
/** @import { Gallery, Source } from "./gallery.js" */
import { byId, find, html, refill } from "../dom.js";
import { lang, say } from "../words.js";
import { askGame, show, shown } from "./address.js";
import { Pages } from "./pages.js";

export class Sheets {
  #menu = find("part", HTMLSelectElement);
  #pages = new Pages();

  /**
   * @param {Gallery} gallery
   * @param {Source} pictures Of the pieces' pages.
   * @param {() => void} changed Called when another part is to be shown.
   */
  constructor(gallery, pictures, changed) {
    this.gallery = gallery;
    this.pictures = pictures;
    this.#menu.addEventListener("change", () => {
      show("part", this.#menu.value);
      changed();
    });
  }

  /**
   * If the part that was shown is no longer among these, the first takes its place.
   * @param {Part[]} parts
   * @param {boolean} hasPieces
   */
  offer(parts, hasPieces) {
    const pieces = hasPieces ? [{ name: "", title: { [lang]: say("components") } }] : [];
    const options = [...pieces, ...parts].map(({ name, title }) =>
      html("option", { value: name, selected: name === shown("part") }, title[lang]),
    );
    refill(this.#menu, ...options);
    this.#menu.hidden = parts.length === 0;
  }

  /**
   * @param {object} choices
   * @param {AbortSignal} signal
   */
  async draw(choices, signal) {
    const only = this.#menu.value;
    /** @type {{ pages: Page[], unmet?: Text[] }} Any part's PDF but the pieces' has to be made whole. */
    const { pages, unmet = [] } = await askGame(
      only ? "/part" : "/sheets",
      { choices, only },
      signal,
    );
    byId("unmet").textContent = unmet.map((message) => message[lang]).join("; ");
    refill(byId("mat"), this.#pages.list(pages, only));
    const urls = Object.fromEntries(pages.map(({ url = "" }, index) => [index, url]));
    await this.gallery.show(only ? async () => urls : this.pictures);
  }
}
