// How to print: language, paper, layout and ink. The pages share them, and they are remembered.

/** @import { Choices } from "./types.js" */
import { choice, html, refill } from "./dom.js";
import { recall, remember } from "./memory.js";
import { lang, say, studio } from "./words.js";

const LAYOUTS = ["duplex-long", "duplex-short", "fold", "single"];

/** @type {Choices} */
export const choices = {
  paper: "a4",
  sides: "duplex",
  flip: "long",
  ink: "colour",
  lang,
  ...recall(`choices ${lang}`, {}),
};

/**
 * @param {HTMLElement} parent
 * @param {{ languages: string[], hasBacks: boolean }} offer
 * @param {() => void} changed
 */
export function showChoices(parent, { languages, hasBacks }, changed) {
  /** @param {Partial<Choices>} change */
  const choose = (change) => {
    remember(`choices ${lang}`, Object.assign(choices, change));
    changed();
  };
  const printed = languages.includes(choices.lang) ? choices.lang : (languages[0] ?? lang);
  const layout = choices.sides === "duplex" ? `duplex-${choices.flip}` : choices.sides;
  const papers = named(studio.papers, (paper) => paper.charAt(0).toUpperCase() + paper.slice(1));
  const layouts = named(LAYOUTS, (name) => say(`layout-${name}`));
  const inks = named(["colour", "low"], (ink) => say(`ink-${ink}`));
  refill(
    parent,
    ...row("language", named(languages, languageName), printed, (code) => choose({ lang: code })),
    ...row("paper", papers, choices.paper, (paper) => choose({ paper })),
    ...(hasBacks ? row("layout", layouts, layout, (name) => choose(sidesOf(name))) : []),
    ...row("ink", inks, choices.ink, (ink) => choose({ ink })),
  );
}

/** @param {string} layout */
function sidesOf(layout) {
  const [sides, flip = "long"] = layout.split("-");
  return { sides, flip };
}

/** @type {(values: string[], name: (value: string) => string) => [string, string][]} */
const named = (values, name) => values.map((value) => [value, name(value)]);

/** @param {string} code */
function languageName(code) {
  try {
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
    return name.charAt(0).toUpperCase() + name.slice(1);
  } catch {
    return code;
  }
}

/**
 * A switch for two options, and a menu for more.
 * @param {string} key
 * @param {[string, string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function row(key, options, chosen, choose) {
  const label = say(key);
  if (options.length <= 2) {
    return [html("span", { "aria-hidden": "true" }, label), choice(label, options, chosen, choose)];
  }
  const menu = html(
    "select",
    { id: `choose-${key}`, "data-key": key, onchange: (event) => choose(event.target.value) },
    ...options.map(([value, name]) => html("option", { value, selected: value === chosen }, name)),
  );
  return [html("label", { for: menu.id }, label), menu];
}
