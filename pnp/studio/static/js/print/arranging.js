// How the sheets are arranged: copies, margin, gap, rows and columns, marks, and PDF or PNG.

import { menuRow } from "../choices.js";
import { byId, find, html, refill } from "../dom.js";
import { recallInTab, rememberInTab } from "../memory.js";
import { say, sayFor } from "../words.js";

/** The least, the most and the step of each number. */
const NUMBERS = {
  copies: [1, 100, 1],
  margin: [0, 50, "any"],
  gap: [0, 50, "any"],
  columns: [1, 100, 1],
  rows: [1, 100, 1],
};
/** The first of each is the default. */
const MENUS = {
  marks: ["corners", "margins", "lines", "outlines", "none"],
  marks_on: ["usual", "front", "back", "both"],
  files: ["pdf", "png"],
};
const MOST_IN_A_ROW = 100;

/** @type {Record<string, string | number>} Only what differs from the defaults. A new tab has those. */
const chosen = recallInTab("arranging", {});

/** As the server takes it. With only columns or only rows, the other is as many as fit. */
export function arranging() {
  const { columns, rows, ...others } = chosen;
  const perSheet = [columns ?? MOST_IN_A_ROW, rows ?? MOST_IN_A_ROW];
  return { ...others, ...((columns || rows) && { per_sheet: perSheet }) };
}

/** @param {() => void} changed */
export function showArranging(changed) {
  /** @type {(key: string, value: string | number | null) => void} */
  const choose = (key, value) => {
    if (value === null) {
      delete chosen[key];
    } else {
      chosen[key] = value;
    }
    rememberInTab("arranging", chosen);
    changed();
  };
  const numbers = Object.entries(NUMBERS).flatMap(([key, [min, max, step]]) => {
    const field = html("input", {
      id: `choose-${key}`,
      type: "number",
      min,
      max,
      step,
      value: chosen[key],
      placeholder: key === "copies" ? 1 : say("automatic"),
      onchange: () => {
        field.ariaInvalid = String(!field.reportValidity());
        if (field.validity.valid) {
          choose(key, field.value === "" ? null : field.valueAsNumber);
        }
      },
    });
    return [html("label", { for: field.id }, say(`arrange-${key}`)), field];
  });
  const menus = Object.entries(MENUS).flatMap(([key, values]) =>
    menuRow(key, values, sayFor(key), String(chosen[key]), (value) =>
      choose(key, value === values[0] ? null : value),
    ),
  );
  refill(byId("arrangement"), ...numbers, ...menus);
  find("arranging", HTMLDetailsElement).open = Object.keys(chosen).length > 0;
}
