// Pictures that are fetched only while they are on screen, and replaced only once the next is ready.

import { loaded } from "../pictures.js";

/** @typedef {(addresses: string[]) => Promise<Record<string, string>>} Source */

export class Gallery {
  /** @type {Set<HTMLElement>} */
  #onScreen = new Set();
  /** @type {WeakMap<HTMLElement, string>} */
  #asked = new WeakMap();
  /** @type {Source} */
  #source = async () => ({});
  #round = 0;
  #observer;

  /** @param {HTMLElement} scroller */
  constructor(scroller) {
    this.scroller = scroller;
    this.#observer = new IntersectionObserver((entries) => this.#noticed(entries), {
      root: scroller,
      rootMargin: "80px",
    });
  }

  /**
   * Take charge of every element with a `data-address`. Resolves when those on screen are up.
   * @param {Source} source
   */
  async show(source) {
    this.#source = source;
    this.#round += 1;
    this.#observer.disconnect();
    this.#onScreen.clear();
    const window = this.scroller.getBoundingClientRect();
    for (const frame of this.scroller.querySelectorAll("[data-address]")) {
      const { top, bottom } = frame.getBoundingClientRect();
      if (frame instanceof HTMLElement && bottom > window.top && top < window.bottom) {
        this.#onScreen.add(frame);
      }
      this.#observer.observe(frame);
    }
    await this.fill();
  }

  /** Bring the frames on screen up to date with their addresses. */
  async fill() {
    const due = [...this.#onScreen].filter(
      (frame) => this.#asked.get(frame) !== this.#keyOf(frame),
    );
    if (due.length === 0) {
      return;
    }
    const keyed = due.map((frame) => ({ frame, key: this.#keyOf(frame) }));
    for (const { frame, key } of keyed) {
      this.#asked.set(frame, key);
    }
    const pictures = await this.#source(due.map((frame) => frame.dataset.address ?? ""));
    const showing = keyed.map(async ({ frame, key }) => {
      const url = pictures[frame.dataset.address ?? ""];
      const shown = frame.querySelector("img");
      const picture = url && url !== shown?.getAttribute("src") ? await loaded(url) : null;
      if (key === this.#keyOf(frame)) {
        put(frame, picture);
      }
    });
    await Promise.all(showing);
  }

  /** @param {HTMLElement} frame What it should now show. */
  #keyOf(frame) {
    return `${this.#round} ${frame.dataset.address}`;
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #noticed(entries) {
    for (const { target, isIntersecting } of entries) {
      if (target instanceof HTMLElement) {
        this.#onScreen[isIntersecting ? "add" : "delete"](target);
      }
    }
    this.fill();
  }
}

/**
 * @param {HTMLElement} frame
 * @param {HTMLImageElement | null} picture With none, the last one stays.
 */
function put(frame, picture) {
  if (picture) {
    frame.querySelector("img")?.remove();
    frame.prepend(picture);
  }
  frame.classList.toggle("is-undrawn", !frame.querySelector("img"));
  frame.classList.remove("is-turning");
}
