// Making a game's PDFs, and offering them.

/** @import { Finding, Pdf, Text } from "../types.js" */
import { Newest, reasons } from "../api.js";
import { byId, find, html, icon, refill } from "../dom.js";
import { findingList } from "../findings.js";
import { announce } from "../shell.js";
import { lang, say } from "../words.js";
import { askGame } from "./address.js";

export class Downloads {
  #making = new Newest();
  #button = byId("make");
  #dialog = find("downloads", HTMLDialogElement);

  /**
   * @param {() => object} choices
   * @param {(findings: Finding[]) => void} refused
   */
  constructor(choices, refused) {
    this.choices = choices;
    this.refused = refused;
    this.#button.addEventListener("click", () => this.#button.ariaBusy === "true" || this.#make());
    this.#dialog.addEventListener("close", () => this.callOff());
  }

  get #isWanted() {
    return this.#dialog.open || this.#button.ariaBusy === "true";
  }

  /** The game has changed: what is on offer, or on its way, is no longer handed out. */
  withdraw() {
    this.#making.start();
    this.#showBusy(this.#isWanted);
  }

  /** If the files are still wanted, make them again. */
  renew() {
    if (this.#isWanted) {
      this.#make();
    }
  }

  /** The files are no longer wanted, or can't be made. */
  callOff() {
    this.#making.start();
    this.#showBusy(false);
    this.#dialog.close();
  }

  async #make() {
    const signal = this.#making.start();
    this.#showBusy(true);
    try {
      this.#offer(await askGame("/build", { choices: this.choices() }, signal));
      this.#showBusy(false);
      this.#dialog.showModal();
    } catch (error) {
      if (!signal.aborted) {
        this.callOff();
        announce(say(reasons(error).length > 0 ? "mend-first" : "make-again"));
        this.refused(reasons(error));
      }
    }
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    this.#button.ariaBusy = String(isBusy);
    byId("remaking").hidden = !isBusy;
    byId("files").hidden = byId("zip").hidden = isBusy;
  }

  /** @param {{ files: Pdf[], zip: string, printer: Text | null, findings: Finding[] }} made */
  #offer({ files, zip, printer, findings }) {
    refill(byId("warnings"), findings.length > 0 && findingList(findings));
    refill(byId("files"), ...files.map((file) => html("li", {}, link(file))));
    find("zip", HTMLAnchorElement).href = zip;
    byId("printer").textContent = printer?.[lang] ?? "";
  }
}

/** @param {Pdf} file */
function link({ name, url, note }) {
  const about = html("span", {}, html("b", {}, name), note && html("small", {}, note[lang]));
  return html("a", { href: url, download: name }, icon("download"), about);
}
