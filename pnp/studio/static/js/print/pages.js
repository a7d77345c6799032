// Pages on the cutting mat: sheets two by two, and a rulebook in spreads.

/** @import { Page } from "../types.js" */
import { html } from "../dom.js";
import { say } from "../words.js";

export class Pages {
  #list = html("ol");

  /**
   * The pages, each with the picture that its place had until the new one comes.
   * @param {Page[]} pages
   * @param {string} part What they are the pages of.
   */
  list(pages, part) {
    const earlier = this.#list.dataset.part === part ? [...this.#list.children] : [];
    const items = pages.map((page, index) => {
      const caption = captionOf(page, index);
      const attributes = {
        class: "frame",
        role: "img",
        "aria-label": caption,
        "data-address": index,
      };
      const frame = html("div", attributes, earlier[index]?.querySelector("img"));
      frame.style.aspectRatio = page.size.join(" / ");
      return html("li", {}, frame, html("p", { "aria-hidden": "true" }, caption));
    });
    const kind = part === "rulebook" ? "pages spreads" : "pages";
    this.#list = html("ol", { class: kind, "data-part": part }, ...items);
    return this.#list;
  }
}

/**
 * @param {Page} page
 * @param {number} index
 */
function captionOf({ sheet, side }, index) {
  return sheet ? say(`sheet-${side}`, { n: sheet }) : say("page", { n: index + 1 });
}
