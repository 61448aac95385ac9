// Element factories shared by the dialogs.

/** @import { Attributes } from "../dom.js" */

import { createElement } from "../dom.js";

/** @typedef {Node | string | null | false} OptionalChild Null and false are omitted. */

/** @param {OptionalChild[]} children */
export const filterChildren = (children) =>
  children.filter((child) => child !== null && child !== false);

/**
 * @param {string} className
 * @param {OptionalChild[]} children
 */
export const createDiv = (className, ...children) =>
  createElement("div", { class: className }, ...filterChildren(children));

/**
 * @param {string} heading
 * @param {OptionalChild[]} children
 */
export const createSection = (heading, ...children) =>
  createElement("section", {}, createElement("h3", {}, heading), ...filterChildren(children));

/**
 * Create a collapsed <details> element.
 * @param {string} summary
 * @param {OptionalChild[]} children
 */
export function createDetails(summary, ...children) {
  const content = createDiv("stack", ...children);
  return createElement("details", {}, createElement("summary", {}, summary), content);
}

/** @param {(Node | string)[]} children */
export const createParagraph = (...children) => createElement("p", {}, ...children);

/** @param {string} text */
export const createNote = (text) => createElement("p", { class: "note" }, text);

/**
 * @param {string | (Node | string)[]} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export const createButton = (label, click, attributes = {}) =>
  createElement("button", { type: "button", click, ...attributes }, ...[label].flat());

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const createField = (label, control) =>
  createElement("label", { class: "field" }, label, control);

/**
 * @param {string} label
 * @param {HTMLInputElement} checkbox
 */
export const createToggle = (label, checkbox) =>
  createElement("label", { class: "toggle" }, label, checkbox);

/**
 * `onSubmit` receives the `name` attribute of the submit button.
 * @param {(name: string | null | undefined) => unknown} onSubmit
 * @param {OptionalChild[]} children
 */
export function createForm(onSubmit, ...children) {
  const element = createElement("form", {}, ...filterChildren(children));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(event.submitter?.getAttribute("name"));
  });
  return element;
}

/** A horizontal radio group. `value` is empty when no radio button is checked. */
export class SegmentedControl {
  /**
   * @param {string} legend
   * @param {[value: string, label: string][]} choices
   */
  constructor(legend, choices) {
    this.radios = choices.map(([value]) =>
      createElement("input", { type: "radio", name: legend, value }),
    );
    const labels = choices.map(([, label], index) =>
      createElement("label", {}, this.radios[index], label),
    );
    const caption = createElement("legend", {}, legend);
    this.element = createElement("fieldset", {}, caption, createDiv("segments", ...labels));
  }

  get value() {
    return this.radios.find((radio) => radio.checked)?.value ?? "";
  }

  set value(value) {
    for (const radio of this.radios) radio.checked = radio.value === value;
  }
}

/**
 * Return a button and the hidden file input that it activates.
 * @param {string} label
 * @param {(file: File) => unknown} onSelect
 */
export function createFilePicker(label, onSelect) {
  const input = createElement("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Reset the value, or selecting the same file again fires no change event.
    input.value = "";
    if (file) onSelect(file);
  });
  return [createButton(label, () => input.click()), input];
}
