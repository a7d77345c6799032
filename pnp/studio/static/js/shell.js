// What every page has: its words, the masthead, and a line for passing news.

import { byId, choice, html, icon } from "./dom.js";
import { rememberSetting } from "./memory.js";
import { lang, say, studio } from "./words.js";

const NEWS_MILLISECONDS = 6000;

const news = html("p", { class: "news", role: "status" });
let newsTimer = 0;

/** @param {string} current The name of a rule set's page, or a slash and the name of a game. */
export function showShell(current) {
  document.documentElement.lang = lang;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.append(say(element.getAttribute("data-say") ?? ""));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) {
      element.title = label;
    }
  }
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(icon(element.getAttribute("data-icon") ?? ""));
  }
  byId("masthead").append(brand(), navigation(current), languages());
  document.body.append(news, html("p", { class: "offline", role: "alert" }, say("offline")));
}

function brand() {
  const mark = html("img", { src: "/static/mark.svg", alt: "" });
  return html("p", { class: "brand" }, mark, html("b", {}, "pnp"), html("span", {}, "studio"));
}

/** @param {string} current */
function navigation(current) {
  /** @type {(href: string, symbol: string, name: string, isCurrent: boolean) => Node} */
  const link = (href, symbol, name, isCurrent) =>
    html("a", { href, "aria-current": isCurrent && "page" }, icon(symbol), html("span", {}, name));
  const games = studio.games.map(({ name, title }) =>
    link(`/?${new URLSearchParams({ game: name })}`, "cards", title[lang], current === `/${name}`),
  );
  const added = studio.links.map(({ name, icon }) =>
    link(`/${name}`, icon, say(name), current === name),
  );
  return html("nav", { "aria-label": say("navigation") }, ...games, ...added);
}

function languages() {
  const codes = studio.languages.toReversed();
  const choose = (/** @type {string} */ code) => {
    rememberSetting("language", code);
    location.reload();
  };
  return choice(say("page-language"), codes, (code) => code.toUpperCase(), lang, choose);
}

/** @param {string} text */
export function announce(text) {
  news.textContent = text;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => news.replaceChildren(), NEWS_MILLISECONDS);
}

/** @param {string} name */
export function setTitle(name) {
  document.title = `${name} · pnp studio`;
}
