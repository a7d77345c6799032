// The fields that say where a PDF's cards are, or how large pictures print.

/** @import { Flags, Grid, Pair, View } from "./types.js" */
import { menuRow } from "../choices.js";
import { byId, html, refill } from "../dom.js";
import { say } from "../words.js";

const BACKS = [
  "none",
  "alternate",
  "alternate-long",
  "alternate-short",
  "last-page",
  "second-half",
  "fold",
];

/**
 * @param {View} view
 * @param {Flags} flags
 * @param {(change: Flags) => void} tell
 * @param {(change: Partial<Grid>) => void} regrid
 */
export function showFields({ pdf }, flags, tell, regrid) {
  const bleed = html("input", {
    id: "drop-bleed",
    type: "number",
    min: 0,
    max: 20,
    step: "any",
    value: flags.has_bleed,
    placeholder: say("drop-auto"),
    "data-key": "bleed",
    onchange: ({ target }) =>
      target.reportValidity() && tell({ has_bleed: target.value ? target.valueAsNumber : null }),
  });
  const bleedRow = [html("label", { for: bleed.id }, say("drop-bleed")), bleed];
  if (!pdf) {
    const size = textRow("drop-size", flags.size, "poker, 63 x 88", (text) => tell({ size: text }));
    refill(byId("flags"), ...size, ...bleedRow);
    return;
  }
  const wayName = (/** @type {string} */ way) => say(way ? `drop-backs-${way}` : "drop-auto");
  /** @type {(keyof Grid)[]} */
  const names = ["counts", "size", "origin", "gutter"];
  refill(
    byId("flags"),
    ...textRow("drop-pages", flags.pages, `1-${pdf.pages.length}`, (pages) => tell({ pages })),
    ...names.flatMap((name) => pairRow(name, pdf.grid[name], (pair) => regrid({ [name]: pair }))),
    ...bleedRow,
    ...menuRow("drop-backs", ["", ...BACKS], wayName, flags.backs ?? "", (way) =>
      tell({ backs: way || null }),
    ),
  );
}

/**
 * @param {string} key
 * @param {string | null | undefined} value
 * @param {string} placeholder
 * @param {(text: string | null) => void} changed
 */
function textRow(key, value, placeholder, changed) {
  const input = html("input", {
    id: key,
    value,
    placeholder,
    maxlength: 200,
    "data-key": key,
    onchange: ({ target }) => changed(target.value.trim() || null),
  });
  return [html("label", { for: key }, say(key)), input];
}

/**
 * @param {keyof Grid} name
 * @param {Pair} values
 * @param {(pair: Pair) => void} changed
 */
function pairRow(name, values, changed) {
  const label = say(`drop-grid-${name}`);
  const limits = name === "counts" ? { min: 1, max: 100 } : { min: 0, max: 2000, step: "any" };
  const across = input("across", values[0]);
  const down = input("down", values[1]);

  /** @type {(way: string, value: number) => HTMLInputElement} */
  function input(way, value) {
    return html("input", {
      type: "number",
      required: true,
      ...limits,
      value,
      "aria-label": `${label}, ${say(`drop-${way}`)}`,
      "data-key": `${name} ${way}`,
      onchange: () =>
        across.reportValidity() &&
        down.reportValidity() &&
        changed([across.valueAsNumber, down.valueAsNumber]),
    });
  }

  return [
    html("span", { "aria-hidden": "true" }, label),
    html("div", { class: "pair" }, across, down),
  ];
}
