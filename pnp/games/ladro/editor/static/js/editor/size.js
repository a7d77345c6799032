// The buttons that make the map wider or taller.

/** @import { Work } from "./work.js" */
import { byId, html, icon, refill } from "../dom.js";
import { MOST_SIDE } from "../hexes.js";
import { resized, sizeOf } from "../sketch.js";
import { say } from "../words.js";

const LEAST_SIDE = 3;

/** @param {Work} work */
export function showSize(work) {
  refill(byId("size"), stepper(work, "column"), stepper(work, "row"));
}

/**
 * @param {Work} work
 * @param {"row" | "column"} line
 */
function stepper(work, line) {
  const count = sizeOf(work.sketch)[`${line}s`];
  /** @type {(change: 1 | -1, sign: string, isAllowed: boolean) => HTMLElement} */
  const button = (change, sign, isAllowed) => {
    const attributes = {
      class: "button square small",
      "aria-label": say(`${line}-${sign}`),
      "aria-disabled": !isAllowed && "true",
      "data-key": `${line} ${sign}`,
      onclick: () => isAllowed && work.revise(resized(work.sketch, line, change)),
    };
    return html("button", attributes, icon(sign));
  };
  const [fewer, more] = [
    button(-1, "minus", count > LEAST_SIDE),
    button(1, "plus", count < MOST_SIDE),
  ];
  return html(
    "div",
    {},
    fewer,
    html("span", {}, html("b", {}, String(count)), say(`${line}s`)),
    more,
  );
}
