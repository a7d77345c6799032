// The studio that served this page, and its words in the reader's language.

/** @import { Language, Studio, Wordings } from "./types.js" */
import { ask } from "./api.js";
import { recallInTab, recallSetting } from "./memory.js";

/** @type {Studio} */
export const studio = await ask("studio");

/** @type {Language} */
export const lang = (studio.isLangGiven ? recallInTab : recallSetting)("language", studio.lang);

/**
 * A line of words.toml. `{n:page|pages}` picks by a number.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  const pattern = studio.words[key]?.[lang] ?? studio.words[key]?.en ?? key;
  return pattern.replace(/\{(\w+)(?::(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    const value = values[name] ?? "";
    if (many !== undefined) {
      return value === 1 ? one : many;
    }
    return value.toLocaleString(lang, { maximumFractionDigits: 2 });
  });
}

/**
 * Names values by the lines `key-value` of words.toml.
 * @param {string} key
 * @returns {(value: string) => string}
 */
export function sayFor(key) {
  return (value) => say(`${key}-${value}`);
}

/** @param {string[]} names As a list in words, which counts them past the first few. */
export function someOf(names) {
  const few =
    names.length > 5 ? [...names.slice(0, 4), say("others", { n: names.length - 4 })] : names;
  return new Intl.ListFormat(lang).format(few);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A game's own text, in the reader's language if it has that.
 * @param {Wordings} wordings
 */
export function worded(wordings) {
  if (typeof wordings === "string") {
    return wordings;
  }
  return wordings[lang] ?? wordings.en ?? Object.values(wordings)[0] ?? "";
}

/** @param {string} code */
export function languageName(code) {
  try {
    return capitalised(new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code);
  } catch {
    return code;
  }
}
