// Letting bots burgle the house, and showing what came of it.

/** @import { Playtest, Sketch } from "../house-types.js" */
/** @import { Work } from "./work.js" */
import { ask, Newest, pause, reasons } from "../api.js";
import { byId, choice, html, icon, refill } from "../dom.js";
import { findingList } from "../findings.js";
import { lang, say, sayFor } from "../words.js";
import { changeTable, table, whatChanged } from "./two-playtests.js";

/** @typedef {{ playtest: Playtest, sketch: Sketch, ticket: string, earlier: Played | null }} Played */

const GAMES = [30, 300, 1000];
const MILLISECONDS_BETWEEN_LOOKS = 250;

export class PlaytestView {
  #games = 300;
  #playing = new Newest();
  /** @type {Played | null} The last one that was played to its end. */
  #played = null;
  #outdated = html(
    "p",
    { class: "ribbon caution", hidden: true },
    icon("warning"),
    say("playtest-outdated"),
  );

  /**
   * @param {Work} work
   * @param {() => void} start What the playtest button does.
   */
  constructor(work, start) {
    this.work = work;
    this.start = start;
    this.#invite();
    work.addEventListener("change", () => this.#compare());
  }

  async play() {
    const { body } = this.work;
    const [ticket, signal] = [crypto.randomUUID(), this.#playing.start()];
    const bar = html("progress", { "aria-label": say("playing") });
    const stop = () => {
      this.#playing.start();
      if (this.#played) {
        this.#report(this.#played);
      } else {
        this.#invite();
      }
      byId("trial").focus();
    };
    this.#notice(
      html("h2", {}, say("playing")),
      html("p", {}, say("playing-note", { n: this.#games })),
      bar,
      html("button", { class: "button", onclick: stop }, say("stop")),
    );
    byId("trial").focus();
    follow(bar, ticket);
    try {
      const wish = { games: this.#games, ticket, earlier: this.#played?.ticket };
      const playtest = await ask("houses/playtest", { ...body, ...wish }, signal);
      const earlier = this.#played && { ...this.#played, earlier: null };
      this.#played = { playtest, sketch: body.sketch, ticket, earlier };
      this.#report(this.#played);
    } catch (error) {
      if (!signal.aborted) {
        this.#invite(findingList(reasons(error)));
      }
    }
  }

  #compare() {
    this.#outdated.hidden =
      JSON.stringify(this.#played?.sketch) === JSON.stringify(this.work.sketch);
  }

  /** @param {Node[]} content */
  #notice(...content) {
    refill(byId("trial"), html("div", { class: "notice" }, ...content));
  }

  /** @param {Node[]} more */
  #invite(...more) {
    this.#notice(
      html("h2", {}, say("playtest-heading")),
      html("p", {}, say("playtest-note")),
      this.#controls(),
      ...more,
    );
  }

  #controls() {
    const nameOf = (/** @type {string} */ n) => say("games", { n: Number(n) });
    const games = choice(say("how-many"), GAMES.map(String), nameOf, String(this.#games), (n) => {
      this.#games = Number(n);
    });
    const play = html(
      "button",
      { class: "button primary", onclick: this.start },
      icon("play"),
      say("play"),
    );
    return html("div", { class: "trial-controls" }, games, play);
  }

  /** @param {Played} played */
  #report({ playtest: { headline, remarks, figures, maps, change }, sketch, earlier }) {
    const points = remarks.map((remark) => html("li", {}, remark[lang]));
    const report = html(
      "article",
      { class: "trial" },
      this.#outdated,
      html("header", {}, html("p", {}, headline[lang]), this.#controls()),
      earlier && change && whatChanged(earlier.sketch, sketch, change),
      heatMaps(earlier ? [earlier.playtest.maps, maps] : [maps]),
      change && changeTable(change),
      html("section", { class: "figures" }, html("h2", {}, say("figures")), figureTable(figures)),
      html("section", {}, html("h2", {}, say("stands-out")), html("ul", {}, ...points)),
    );
    refill(byId("trial"), report);
    this.#compare();
  }
}

/**
 * Keep the bar up to date for as long as it is on the page.
 * @param {HTMLProgressElement} bar
 * @param {string} ticket
 */
async function follow(bar, ticket) {
  while (bar.isConnected) {
    const { done, total } = await ask(`houses/playtest/${ticket}`).catch(() => ({}));
    if (total) {
      Object.assign(bar, { max: total, value: done });
    }
    await pause(MILLISECONDS_BETWEEN_LOOKS);
  }
}

/** @param {Playtest["maps"][]} playtests One, or the earlier and the later. */
function heatMaps(playtests) {
  const isPair = playtests.length > 1;
  const pictures = html("div");
  /** @param {string} number */
  const show = (number) => {
    const figures = playtests.map((maps, index) => {
      const { url, caption, key = [] } = maps[Number(number)] ?? {};
      const when = isPair && html("b", {}, `${say(index ? "now" : "before")} · `);
      const picture = html("img", { src: url, alt: say(`heat-${number}`) });
      const words = [when, caption?.[lang], key.length > 0 && heatKey(key)];
      return html("figure", {}, picture, html("figcaption", {}, ...words));
    });
    refill(pictures, ...figures);
  };
  show("0");
  const chooser = choice(
    say("heat-map"),
    Object.keys(playtests[0] ?? []),
    sayFor("heat"),
    "0",
    show,
  );
  return html("section", { class: isPair ? "heat pair" : "heat" }, chooser, pictures);
}

/** @param {Playtest["maps"][number]["key"]} key */
function heatKey(key) {
  const shades = key.map(([background, opacity, most]) => {
    const swatch = html("i");
    Object.assign(swatch.style, { background, opacity });
    return html("span", {}, swatch, most.toLocaleString(lang, { maximumSignificantDigits: 2 }));
  });
  return html("p", { class: "heat-key" }, say("heat-key"), ...shades);
}

/** @param {Playtest["figures"]} figures */
function figureTable(figures) {
  const rows = figures.map(({ name, value, interval, others, verdict }) => {
    const sign =
      verdict !== "within" &&
      html("abbr", { title: say(verdict) }, verdict === "above" ? "▲" : "▼");
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name[lang]),
      html("td", {}, sign, html("b", {}, value[lang])),
      html("td", {}, interval[lang]),
      html("td", {}, others[lang]),
    );
  });
  return table(["figure", "this-house", "interval", "other-houses"], rows);
}
