// Making and finding elements. Text only ever goes in as text, never as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes `onclick` and its like take functions; false leaves one out.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => child !== false && child !== null && child !== undefined);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name One of the symbols in icons.svg. */
export function icon(name) {
  const link = svg("use", { href: `/static/icons.svg#${name}` });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, link);
}

/**
 * @template {Element} Found
 * @param {string} id
 * @param {new () => Found} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) {
    throw new Error(`The page has no ${kind.name} called ${id}`);
  }
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(id, HTMLElement);
}

/**
 * Replace an element's children. The focus stays on whichever has the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  const heir = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (heir instanceof HTMLElement) {
    heir.focus({ preventScroll: true });
  }
}

/**
 * Replace only those children that differ, so that the browser repaints little.
 * @param {Element} parent
 * @param {Element[]} children They must have no listeners, since those aren't compared.
 */
export function retouch(parent, children) {
  const old = [...parent.children];
  for (const [index, child] of children.entries()) {
    if (!old[index]) {
      parent.append(child);
    } else if (!old[index].isEqualNode(child)) {
      old[index].replaceWith(child);
    }
  }
  for (const extra of old.slice(children.length)) {
    extra.remove();
  }
}

/**
 * Radio buttons that look like one switch.
 * @param {string} label
 * @param {string[]} values
 * @param {(value: string) => string} nameOf
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function choice(label, values, nameOf, chosen, choose) {
  const buttons = values.map((value) => {
    const radio = html("input", {
      type: "radio",
      name: label,
      value,
      checked: value === chosen,
      "data-key": `${label} ${value}`,
      onchange: () => choose(value),
    });
    return html("label", {}, radio, html("span", {}, nameOf(value)));
  });
  return html("div", { class: "switch", role: "radiogroup", "aria-label": label }, ...buttons);
}

/**
 * Where the pointer is, in a drawing's own units.
 * @param {SVGSVGElement} drawing
 * @param {PointerEvent} event
 * @returns {[x: number, y: number]}
 */
export function pointIn(drawing, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    drawing.getScreenCTM()?.inverse(),
  );
  return [x, y];
}

/** @param {string} url */
export function download(url, name = "") {
  html("a", { href: url, download: name }).click();
}
