// The list of findings, and the verdict over it.

/** @import { Finding, Place } from "./types.js" */
import { reasons } from "./api.js";
import { byId, html, icon, refill } from "./dom.js";
import { lang, say } from "./words.js";

/** @typedef {(text: string) => Node} Quote */

/** @type {Quote} */
export const asCode = (text) => html("code", {}, text);

const MOST_SHOWN = 100;
const TABLES = /\.(csv|tsv|xlsx|xlsm|ods)$/i;

/** @param {Finding[]} findings */
export function errorsIn(findings) {
  return findings.filter((finding) => finding.severity === "error");
}

/**
 * @param {Finding[]} findings
 * @param {{ isChecking?: boolean, wayTo?: (finding: Finding) => (() => void) | false, quote?: Quote }} how
 *   A finding is a button if `wayTo` gives it something to do.
 */
export function showFindings(findings, { isChecking = false, wayTo, quote } = {}) {
  const errors = errorsIn(findings).length;
  const warnings = findings.length - errors;
  const counts = [
    errors && say("errors", { n: errors }),
    warnings && say("warnings", { n: warnings }),
  ];
  const calm = isChecking ? "checking" : "sound";
  const state = errors ? "error" : warnings ? "warning" : calm;
  const tally = counts.filter(Boolean).join(", ") || say(calm);
  const verdict = byId("verdict");
  verdict.dataset.state = state;
  verdict.setAttribute("aria-busy", String(isChecking));
  if (verdict.textContent !== tally) {
    refill(verdict, icon(state), tally);
  }
  const items = findings.slice(0, MOST_SHOWN).map((finding, number) => {
    const lines = describe(finding, finding.isInText ?? true, quote);
    const visit = wayTo?.(finding);
    const body = visit
      ? html("button", { onclick: visit, "data-key": number }, ...lines)
      : html("div", {}, ...lines);
    return html("li", { class: finding.severity, "data-code": finding.code }, body);
  });
  const unshown = findings.length - items.length;
  refill(byId("findings"), ...items, unshown > 0 && html("li", {}, say("more", { n: unshown })));
}

/** @param {Finding[]} findings For showing outside the panel. */
export function findingList(findings) {
  const items = findings.map((found) =>
    html("li", { class: found.severity }, html("div", {}, ...describe(found, true))),
  );
  return html("ul", { class: "findings" }, ...items);
}

/** @param {Finding} [finding] Its message and its hint, on one line. */
export function inOneLine(finding) {
  return [finding?.message[lang], finding?.hint?.[lang]].filter(Boolean).join(": ");
}

/** @param {unknown} error The first reason of a Refusal, or "" if it has none. */
export function whyRefused(error) {
  return inOneLine(reasons(error)[0]);
}

/**
 * @param {Finding} finding
 * @param {boolean} withPlace
 * @param {Quote} quote
 */
export function describe(
  { severity, code, message, hint, place, cells = [] },
  withPlace,
  quote = asCode,
) {
  const cell = cells.length > 0 && `${cells[0]}${cells.length > 1 ? "…" : ""}`;
  const tag = html("span", { class: "code" }, icon(severity), `${say(severity)} · ${code}`);
  return [
    html("span", { class: "heading" }, tag, cell && html("span", { class: "cell" }, cell)),
    html("span", { class: "message" }, ...quoted(message[lang], quote)),
    withPlace && place && html("span", { class: "place" }, address(place), excerpt(place)),
    hint && html("span", { class: "hint" }, ...quoted(hint[lang], quote)),
  ];
}

/**
 * @param {string} sentence Its names and symbols stand in backticks.
 * @param {Quote} quote
 */
export function quoted(sentence, quote) {
  const stretches = sentence.split(/`([^`]+)`/);
  return stretches.map((text, index) => (index % 2 ? quote(text) : text));
}

/** @param {Place} place */
function address({ file, sheet, line, column }) {
  if (TABLES.test(file)) {
    return [file, sheet, line && say("table-row", { n: String(line) })].filter(Boolean).join(", ");
  }
  return [file, line, column].filter(Boolean).join(":");
}

/** @param {Place} place */
function excerpt({ excerpt: line, column, length }) {
  if (!line) {
    return null;
  }
  const start = (column ?? 1) - 1;
  const end = column ? start + length : 0;
  const before = line.slice(Math.max(start - 24, 0), start).trimStart();
  const marked = column !== null && html("mark", {}, line.slice(start, end));
  return html("samp", {}, before, marked, line.slice(end, end + 60));
}
