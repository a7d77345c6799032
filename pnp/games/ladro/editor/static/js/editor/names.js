// Naming the house and its rooms. A new name never leaves the old one behind in another language.

/** @import { Wordings } from "../types.js" */
/** @import { Work } from "./work.js" */
import { byId, find, html } from "../dom.js";
import { announce } from "../shell.js";
import { lang, languageName, say, studio, worded } from "../words.js";
import { question } from "./question.js";

/**
 * Resolves to the new name, or to null if the dialog is called off.
 * @param {string} title
 * @param {Wordings} old
 * @param {Work} work
 * @param {number} longest
 * @returns {Promise<Wordings | null>}
 */
export async function askName(title, old, work, longest) {
  const before = typeof old === "string" ? {} : old;
  const known = new Set([...Object.keys(before), ...(work.house?.languages ?? studio.languages)]);
  /** @type {(code: string, value?: string) => HTMLInputElement} */
  const input = (code, value) => html("input", { id: `name-${code}`, value, maxlength: longest });
  const first = input(lang, worded(old));
  const others = new Map(
    [...known].filter((code) => code !== lang).map((code) => [code, input(code, before[code])]),
  );
  for (const other of others.values()) {
    other.placeholder = say("same-name");
    first.addEventListener("input", () => {
      other.value = other.value === other.defaultValue ? "" : other.value;
    });
  }
  const inputs = new Map([[lang, first], ...others]);
  const rows = [...inputs].flatMap(([code, one]) => [
    html("label", { for: one.id }, languageName(code)),
    one,
  ]);
  const content = [
    html("div", { class: "fields" }, ...rows),
    html("p", { class: "note" }, say("label-note")),
  ];
  if (!(await question(title, content, ["ok"]))) {
    return null;
  }
  const typed = [...inputs].map(([code, { value }]) => [code, value.trim()]);
  const name = typed.find(([, wording]) => wording)?.[1] ?? "";
  const wordings = Object.fromEntries(typed.map(([code, wording]) => [code, wording || name]));
  return Object.values(wordings).every((one) => one === name) ? name : { ...before, ...wordings };
}

/**
 * The field with the house's name, and the button that translates it.
 * @param {Work} work
 */
export function showNaming(work) {
  const field = find("name", HTMLInputElement);
  field.addEventListener("input", () => {
    if (typeof work.sketch.name !== "string") {
      announce(say("renamed-everywhere"));
    }
    work.revise({ ...work.sketch, name: field.value.trim() }, "name");
  });
  byId("translate").addEventListener("click", async () => {
    const name = await askName(say("house-name"), work.sketch.name, work, field.maxLength);
    work.revise({ ...work.sketch, name: name ?? work.sketch.name });
  });
  work.addEventListener("change", () => {
    if (field.value.trim() !== worded(work.sketch.name)) {
      field.value = worded(work.sketch.name);
    }
  });
}
