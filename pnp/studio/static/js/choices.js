// How to print: language, paper, layout, ink and printer. The pages share them, and they are remembered.

/** @import { Choices } from "./types.js" */
import { choice, html, refill } from "./dom.js";
import { recallSetting, rememberSetting } from "./memory.js";
import { capitalised, lang, languageName, say, sayFor, studio } from "./words.js";

const LAYOUTS = [
  "duplex-long",
  "duplex-short",
  "fold",
  "single",
  "fronts",
  "backs-long",
  "backs-short",
];
const NO_PRINTER = "none";

/** @type {Partial<Choices>} Only what was chosen, so that the language follows the page's till then. */
const chosen = recallSetting("choices", {});

/** @type {Choices} */
export const choices = {
  paper: "a4",
  sides: "duplex",
  flip: "long",
  ink: "colour",
  lang,
  ...chosen,
  printer: [NO_PRINTER, ...studio.printers].find((name) => name === chosen.printer) ?? null,
};

/**
 * @param {HTMLElement} parent
 * @param {{ languages: string[], hasBacks: boolean, first?: HTMLElement[] }} offer
 *   `first` are rows of the page's own.
 * @param {() => void} changed
 */
export function showChoices(parent, { languages, hasBacks, first = [] }, changed) {
  /** @param {Partial<Choices>} change */
  const choose = (change) => {
    Object.assign(choices, change);
    rememberSetting("choices", Object.assign(chosen, change));
    changed();
  };
  const printed = languages.includes(choices.lang) ? choices.lang : (languages[0] ?? lang);
  const layout = LAYOUTS.includes(choices.sides)
    ? choices.sides
    : `${choices.sides}-${choices.flip}`;
  const printer = choices.printer ?? studio.printers.at(-1) ?? "";
  const printers = studio.printers.length > 0 ? [...studio.printers, NO_PRINTER] : [];
  /** @param {string} name */
  const printerName = (name) => (name === NO_PRINTER ? say("no-printer") : name);
  const layouts = hasBacks ? LAYOUTS : [];
  refill(
    parent,
    ...first,
    ...row("language", languages, languageName, printed, (code) => choose({ lang: code })),
    ...row("paper", studio.papers, capitalised, choices.paper, (paper) => choose({ paper })),
    ...row("layout", layouts, sayFor("layout"), layout, (name) => choose(sidesOf(name))),
    ...row("ink", ["colour", "low"], sayFor("ink"), choices.ink, (ink) => choose({ ink })),
    ...menuRow("printer", printers, printerName, printer, (name) => choose({ printer: name })),
  );
}

/** @param {string} layout */
function sidesOf(layout) {
  const [sides, flip = "long"] = layout.split("-");
  return { sides, flip };
}

/**
 * A label and its control, for a grid of `.fields`; or nothing, if there are no values.
 * @callback Row
 * @param {string} key That of its label in words.toml.
 * @param {string[]} values
 * @param {(value: string) => string} nameOf
 * @param {string} chosen
 * @param {(value: string) => void} choose
 * @returns {HTMLElement[]}
 */

/** @type {Row} A switch for up to two values, and a menu for more. */
function row(key, values, ...rest) {
  return values.length === 1 || values.length === 2
    ? [html("span", { "aria-hidden": "true" }, say(key)), choice(say(key), values, ...rest)]
    : menuRow(key, values, ...rest);
}

/** @type {Row} */
export function menuRow(key, values, nameOf, chosen, choose) {
  const menu = html(
    "select",
    { id: `choose-${key}`, "data-key": key, onchange: (event) => choose(event.target.value) },
    ...values.map((value) => html("option", { value, selected: value === chosen }, nameOf(value))),
  );
  return values.length > 0 ? [html("label", { for: menu.id }, say(key)), menu] : [];
}
