// What the browser keeps between visits. The pages work without it, should it be refused.

/**
 * @template Kept
 * @param {string} key
 * @param {Kept} otherwise
 * @returns {Kept}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`pnp ${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * Returns whether it was kept.
 * @param {string} key
 * @param {unknown} value Null forgets the key.
 */
export function remember(key, value) {
  try {
    if (value === null) {
      localStorage.removeItem(`pnp ${key}`);
    } else {
      localStorage.setItem(`pnp ${key}`, JSON.stringify(value));
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * The keys that start with `prefix`, less the prefix.
 * @param {string} prefix
 */
export function remembered(prefix) {
  const start = `pnp ${prefix}`;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(start));
    return keys.map((key) => key.slice(start.length)).sort();
  } catch {
    return [];
  }
}
