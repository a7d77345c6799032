// The shelf of houses to start from, or to carry on with.

/** @import { Card, Routes, Sketch } from "./house-types.js" */
import { ask, reasons } from "./api.js";
import { byId, html, icon, refill, svg } from "./dom.js";
import { discardDraft, drafts } from "./drafts.js";
import { findingList } from "./findings.js";
import { drawFittings, drawGround, drawPatrols, viewBoxOf } from "./map.js";
import { setTitle, showShell } from "./shell.js";
import { blankSketch, sizeOf } from "./sketch.js";
import { lang, say, studio, worded } from "./words.js";

/**
 * @param {Sketch} sketch
 * @param {Routes} routes
 */
function miniature(sketch, routes) {
  const layers = [...drawGround(sketch), ...drawPatrols(sketch, routes), ...drawFittings(sketch)];
  return svg(
    "svg",
    { class: "map", viewBox: viewBoxOf(sketch, 4), "aria-hidden": "true" },
    ...layers,
  );
}

/**
 * @param {string} query What the editor is to open.
 * @param {Card} house
 * @param {string} [note]
 */
function card(query, { name, sketch, routes, errors }, note) {
  const faults = errors > 0 && html("em", {}, icon("error"), say("errors", { n: errors }));
  const link = html(
    "a",
    { href: `/editor?${query}` },
    sketch ? miniature(sketch, routes) : html("span", { class: "map" }, icon("error")),
    html("b", {}, (sketch && worded(sketch.name)) || name),
    html("small", {}, note ?? (sketch && say("map-size", sizeOf(sketch))), faults),
  );
  return html("li", {}, link);
}

function generateCard() {
  const link = html(
    "a",
    { href: "/editor?generate=1" },
    html("span", { class: "map generated" }, icon("house")),
    html("b", {}, say("generate-house")),
    html("small", {}, say("generate-note")),
  );
  return html("li", {}, link);
}

/**
 * @param {string} key
 * @param {HTMLElement[]} cards
 */
function shelf(key, cards) {
  const heading = html(
    "h2",
    {},
    say(key),
    html("small", {}, say(`${key}-note`, { folder: studio.folder })),
  );
  return cards.length > 0 && html("section", { class: "tray" }, heading, html("ul", {}, ...cards));
}

/** @typedef {{ first: Card, bundled: Card[], saved: Card[], isCutShort: boolean }} Houses */

/**
 * @param {Awaited<ReturnType<typeof drafts>>[number]} kept
 * @param {Houses} houses
 */
function draftCard({ id, draft, isOpen, query }, houses) {
  const { sketch, routes, file, version } = draft;
  const notes = [
    file ?? say("never-saved"),
    houses.saved.some((one) => one.name === file && one.version !== version) &&
      say("since-changed"),
    isOpen && say("open-elsewhere"),
  ];
  const house = { name: say("untitled"), sketch, routes, errors: 0 };
  const item = card(query, house, notes.filter(Boolean).join(" · "));
  const discard = async () => {
    if (confirm(say("discard-question", { name: worded(sketch.name) }))) {
      await discardDraft(id);
      showShelves(houses);
    }
  };
  const label = say("discard");
  const attributes = {
    class: "button square",
    "aria-label": label,
    title: label,
    onclick: discard,
  };
  item.append(isOpen ? "" : html("button", attributes, icon("bin")));
  return item;
}

/** @param {Houses} houses */
async function showShelves(houses) {
  const { first, bundled, saved, isCutShort } = houses;
  const blank = { name: say("blank"), sketch: blankSketch(""), routes: {}, errors: 0 };
  const unsaved = (await drafts()).map((kept) => draftCard(kept, houses));
  refill(
    byId("shelves"),
    shelf("unsaved", unsaved),
    shelf(
      "your-houses",
      saved.map((house) => card(`${new URLSearchParams({ file: house.name })}`, house, house.name)),
    ),
    isCutShort && html("p", { class: "lead" }, say("too-many-folders")),
    shelf("start-from", [
      generateCard(),
      card("", blank, say("blank-note")),
      card("first=1", first, say("first-note")),
      ...bundled.map((house) => card(`${new URLSearchParams({ bundled: house.name })}`, house)),
    ]),
  );
}

showShell("houses");
setTitle(say("houses"));
try {
  await showShelves(await ask(`houses?lang=${lang}`));
} catch (error) {
  refill(byId("shelves"), findingList(reasons(error)));
}
