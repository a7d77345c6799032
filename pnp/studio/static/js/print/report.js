// What is wrong with the game, from reading it, drawing it and checking it.

/** @import { Finding } from "../types.js" */
import { byId } from "../dom.js";
import { errorsIn, showFindings } from "../findings.js";

export class Report {
  /** @type {Finding[]} What keeps the latest save from being read. */
  #unread = [];
  /** @type {Finding[]} What keeps the present view, with the present choices, from being drawn. */
  #undrawn = [];
  /** @type {Finding[]} */
  #checked = [];
  #isChecking = true;
  #hasPreview = false;

  /** @param {(finding: Finding) => (() => void) | false} wayTo */
  constructor(wayTo) {
    this.wayTo = wayTo;
  }

  /**
   * The game was saved. The last check's warnings stand until the next is done.
   * @param {Finding[]} errors
   * @param {boolean} hasPreview
   */
  read(errors, hasPreview) {
    this.#unread = errors;
    this.#hasPreview = hasPreview;
    this.#checked = this.#checked.filter(({ severity }) => severity !== "error");
    this.#isChecking = true;
    this.#show();
  }

  /** The view is being drawn again, and may well succeed. */
  redrawn() {
    this.#undrawn = [];
    this.#show();
  }

  /** @param {Finding[]} found Its errors needn't wait for the full check. */
  undrawn(found) {
    if (errorsIn(found).length > 0 && this.#undrawn.length === 0) {
      this.#undrawn = errorsIn(found);
      this.#show();
    }
  }

  /** @param {Finding[]} findings */
  checked(findings) {
    this.#checked = findings;
    this.#isChecking = false;
    this.#show();
  }

  #show() {
    const early = this.#unread.length > 0 ? this.#unread : this.#undrawn;
    const findings = [...(errorsIn(this.#checked).length > 0 ? [] : early), ...this.#checked];
    byId("stale").hidden = early.length === 0 || !this.#hasPreview;
    showFindings(findings, { isChecking: this.#isChecking, wayTo: this.wayTo });
  }
}
