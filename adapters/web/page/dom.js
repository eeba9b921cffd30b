// Small helpers for building the page.

/**
 * The element with this id, which the page is known to have.
 * @param {string} id
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * Make an element. Children that are strings become text, never markup, so names are safe in them.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, typeof properties === "string" ? { className: properties } : properties);
  fill(made, ...children);
  return made;
}

/**
 * Replace an element's children, leaving out the empty ones.
 * @param {Element} parent
 * @param {...(Node | string | false | null | undefined)} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill an element unless it already shows this data, so that focus and a press in progress are kept.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => (Node | string | false | null | undefined)[]} children
 */
export function fillOnChange(parent, data, children) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(parent) !== key) fill(parent, ...children());
  drawnFrom.set(parent, key);
}

/** @param {import("./messages.js").Download} file */
export function download({ name, content }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * What this browser remembers. Where it forbids storage, as some do in a frame, that lasts only for the visit.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
export function remembered(area, key) {
  let value = "";
  try {
    value = window[area].getItem(key) ?? "";
  } catch {}
  return {
    get: () => value,
    /** @param {string} newer */
    set(newer) {
      value = newer;
      try {
        window[area].setItem(key, newer);
      } catch {}
    },
  };
}
