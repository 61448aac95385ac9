// Helpers for creating and updating DOM elements.

/** @typedef {Record<string, string | number | boolean | ((event: any) => unknown)>} Attributes */

/** @param {string} id */
export const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A function in `attributes` is added as an event listener. String children become text nodes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function createElement(tag, attributes = {}, ...children) {
  return populateElement(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function createSvgElement(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return populateElement(element, attributes, children);
}

/**
 * @template {Element} Target
 * @param {Target} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Skips the write if `text` is unchanged, because it would clear the text selection.
 * @param {Element} element
 * @param {string | null | undefined} text
 */
export function setText(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
}

/**
 * Sets a CSS custom property in pixels per entry: `--left` for `left`, and so on.
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths
 */
export function setPixelProperties(element, lengths) {
  for (const [name, value] of Object.entries(lengths)) {
    element.style.setProperty(`--${name}`, `${value}px`);
  }
}

/** @type {WeakMap<Element, string>} */
const childKeys = new WeakMap();

/**
 * Gives `parent` one child per item, and returns the children. A child whose key is still present
 * is reused, so that rendering loses neither the focus nor a press in progress.
 * @template Item
 * @param {Element} parent
 * @param {readonly Item[]} items
 * @param {(item: Item, index: number) => string} getKey
 * @param {(item: Item, index: number) => HTMLElement} createChild
 */
export function reconcileChildren(parent, items, getKey, createChild) {
  const keys = items.map(getKey);
  for (const child of [...parent.children]) {
    if (!keys.includes(childKeys.get(child) ?? "")) child.remove();
  }
  return items.map((item, index) => {
    const existing = [...parent.children].find((child) => childKeys.get(child) === keys[index]);
    const child = /** @type {HTMLElement} */ (existing ?? createChild(item, index));
    childKeys.set(child, keys[index]);
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
    return child;
  });
}

/** @param {number} milliseconds */
export const waitMilliseconds = (milliseconds) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Heuristic: a fine pointer implies a physical keyboard rather than an on-screen one. */
export const hasPhysicalKeyboard = () => matchMedia("(pointer: fine)").matches;
