// The print page's title, and its panel of choices.

/** @import { Game } from "../types.js" */
import { menuRow, showChoices } from "../choices.js";
import { byId, html } from "../dom.js";
import { setTitle } from "../shell.js";
import { lang, say } from "../words.js";
import { gameName, show, shown } from "./address.js";

/**
 * @param {Game | null} game
 * @param {string[]} sheets Those of a workbook.
 * @param {{ redraw: () => void, reread: () => void }} then What a choice calls for.
 */
export function showSettings(game, sheets, { redraw, reread }) {
  const title = game?.title[lang] ?? gameName;
  setTitle(title);
  byId("title").textContent = title;

  /** @type {(key: "variant" | "sheet", values: string[], nameOf: (value: string) => string) => HTMLElement[]} */
  const menu = (key, values, nameOf) =>
    menuRow(key, values.length > 1 ? values : [], nameOf, shown(key), (value) => {
      show(key, value);
      reread();
    });
  const variants = new Map(game?.variants.map((variant) => [variant.id, variant]));
  const about = variants.get(shown("variant"))?.about[lang];
  const first = [
    ...menu("sheet", sheets, String),
    ...menu(
      "variant",
      ["", ...variants.keys()],
      (id) => variants.get(id)?.name[lang] ?? say("no-variant"),
    ),
    ...(about ? [html("small", { class: "about-variant" }, about)] : []),
  ];
  const languages = game?.languages ?? [lang];
  showChoices(byId("choices"), { languages, hasBacks: true, first }, redraw);
}
