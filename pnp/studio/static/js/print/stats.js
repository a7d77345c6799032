// Charts of what each component holds, and the odds of a draw.

/** @import { Stats } from "../types.js" */
import { html, refill } from "../dom.js";
import { asCode, quoted } from "../findings.js";
import { lang, say } from "../words.js";

export class Charts {
  #by = html("input", { id: "stats-by", placeholder: say("stats-by-example") });
  #where = html("input", { id: "stats-where", placeholder: "item.cost <= 2" });
  #draw = html("input", { id: "stats-draw", type: "number", min: 0, max: 1000, value: 5 });
  #fault = html("p", { class: "fault", role: "alert" });
  #charts = html("div", {});

  /** @param {() => void} changed Called when the question is another. */
  constructor(changed) {
    const fields = [this.#by, this.#where, this.#draw].map((input) => {
      input.spellcheck = false;
      input.addEventListener("change", changed);
      return html("label", {}, say(input.id), input);
    });
    const question = html("div", { class: "question" }, ...fields, this.#fault);
    this.element = html("div", { class: "stats" }, question, this.#charts);
  }

  get question() {
    const where = this.#where.value.trim();
    const by = this.#by.value.split(",").map((name) => name.trim());
    const draw = where && this.#draw.value ? Math.round(Number(this.#draw.value)) : null;
    return { by: by.filter(Boolean), where, draw };
  }

  /**
   * @param {Stats[]} all
   * @param {string} fault Why the question has no answer.
   */
  show(all, fault) {
    refill(this.#fault, ...quoted(fault, asCode));
    refill(this.#charts, ...all.map(tray));
  }
}

/** @param {Stats} stats */
function tray({ name, total, charts, matching, odds }) {
  const facts = [say("pieces-count", { n: total })];
  if (matching !== null) {
    facts.push(say("stats-matching", { n: matching }));
  }
  const figures = charts.map(({ field, mean, bars }) =>
    chart(
      mean === null ? field : say("stats-mean", { field, mean }),
      bars.map(([value, count]) => [value || "–", count, count.toLocaleString(lang)]),
    ),
  );
  if (odds) {
    const percent = new Intl.NumberFormat(lang, { style: "percent", minimumFractionDigits: 1 });
    /** @type {[string, number, string][]} */
    const bars = odds.map((chance, k) => [String(k), chance, percent.format(chance)]);
    const possible = bars.filter(([, chance]) => chance > 0);
    figures.unshift(chart(say("stats-odds", { n: odds.length - 1 }), possible, "odds"));
  }
  const heading = html("h2", {}, name[lang], html("small", {}, facts.join(" · ")));
  const list = html("div", { class: "charts" }, ...figures);
  return html("section", { class: "tray" }, heading, list);
}

/**
 * A table, so that it reads aloud as well as it looks.
 * @param {string} title
 * @param {[label: string, amount: number, shown: string][]} bars
 */
function chart(title, bars, kind = "") {
  const most = Math.max(...bars.map(([, amount]) => amount));
  const rows = bars.map(([label, amount, shown]) => {
    const bar = html("span", { class: "bar" });
    bar.style.width = `${(100 * amount) / most}%`;
    const cells = [html("td", {}, bar), html("td", {}, shown)];
    return html("tr", {}, html("th", { scope: "row" }, label), ...cells);
  });
  const table = html("table", {}, html("caption", {}, title), html("tbody", {}, ...rows));
  return html("div", { class: `chart ${kind}` }, table);
}
