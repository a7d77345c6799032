// A playtest beside the one before it: what changed in the house, and what that did.

/** @import { Change, Sketch } from "../house-types.js" */
import { html } from "../dom.js";
import { cellsOf, sizeOf, symbolAt } from "../sketch.js";
import { lang, say } from "../words.js";

const MOST_CELLS_NAMED = 12;

/**
 * @param {Sketch} before
 * @param {Sketch} after
 * @param {Change} change
 */
export function whatChanged(before, after, { remarks }) {
  const points = [...edits(before, after), ...remarks.map((remark) => remark[lang])];
  const items = points.map((point) => html("li", {}, point));
  const heading = html("h2", {}, say("what-changed"));
  return html("section", { class: "changes" }, heading, html("ul", {}, ...items));
}

/**
 * @param {Sketch} before
 * @param {Sketch} after
 */
function edits(before, after) {
  /** @type {(one: unknown, other: unknown) => boolean} */
  const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
  const redrawn = cellsOf(after)
    .map(({ cell }) => cell)
    .filter((cell) => symbolAt(before, cell) !== symbolAt(after, cell));
  const exits = [...new Set([...before.exits, ...after.exits])].filter(
    (cell) => before.exits.includes(cell) !== after.exits.includes(cell),
  );
  const names = new Set([...before.patrols, ...after.patrols].map(({ name }) => name));
  const patrols = [...names].filter((name) => {
    const [old, now] = [before, after].map((one) => one.patrols.find((p) => p.name === name));
    return differ(old, now);
  });
  const cells = redrawn.length > MOST_CELLS_NAMED ? "many-redrawn" : "redrawn";
  const told = [
    differ(sizeOf(before), sizeOf(after)) && say("resized", sizeOf(after)),
    redrawn.length > 0 && say(cells, { cells: redrawn.join(", "), count: redrawn.length }),
    exits.length > 0 && say("exits-changed", { cells: exits.join(", ") }),
    patrols.length > 0 && say("patrols-changed", { names: patrols.join(", ") }),
  ].filter((sentence) => sentence !== false);
  return told.length > 0 ? told : [say("nothing-changed")];
}

/** @param {Change} change */
export function changeTable({ figures }) {
  const rows = figures.map(({ name, before, after, shift, hasMoved }) =>
    html(
      "tr",
      { class: hasMoved && "has-moved" },
      html("th", { scope: "row" }, name[lang]),
      html("td", {}, before[lang]),
      html("td", {}, html("b", {}, after[lang])),
      html("td", {}, shift[lang], hasMoved && html("abbr", { title: say("has-moved") }, " ★")),
    ),
  );
  const both = table(["figure", "before", "now", "difference"], rows);
  const heading = html("h2", {}, say("both-playtests"));
  return html("section", { class: "both" }, heading, html("p", {}, say("both-note")), both);
}

/**
 * @param {string[]} columns Keys of words.toml.
 * @param {HTMLElement[]} rows
 */
export function table(columns, rows) {
  const headings = html("tr", {}, ...columns.map((key) => html("th", { scope: "col" }, say(key))));
  return html("table", {}, html("thead", {}, headings), html("tbody", {}, ...rows));
}
