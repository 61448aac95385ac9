// Card elements: the face, the state classes and the accessible name.

/** @import { Card, CardMark } from "../messages.js" */

import { createElement } from "../dom.js";
import { guide } from "../request-queue.js";
import { createFaceSvg, formatRank } from "./card-svg.js";

/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {Card} card */
export const formatCard = (card) => formatRank(card) + SUIT_SYMBOLS[card[1]];

/**
 * Return the card whose element contains `target`, or null.
 * @param {EventTarget | null} target
 * @returns {Card | null}
 */
export function getTargetCard(target) {
  const element = target instanceof Element ? target.closest("[data-card]") : null;
  return element?.getAttribute("data-card") ?? null;
}

/**
 * Create a card face without `data-card`, which input handlers therefore ignore.
 * @param {Card} card
 * @param {"div" | "button"} tag
 */
export function createCardFace(card, tag = "div") {
  return createElement(tag, { class: `card suit-${card[1]} rank-${card[0]}` }, createFaceSvg(card));
}

/**
 * An exposed card is a button. A buried card is focusable, but not in the tab order.
 * @param {Card} card
 * @param {boolean} isExposed
 */
export function createCardElement(card, isExposed) {
  const element = createCardFace(card, isExposed ? "button" : "div");
  element.dataset.card = card;
  if (!isExposed) Object.assign(element, { role: "button", tabIndex: -1 });
  return element;
}

/**
 * @typedef {object} CardState
 * @property {boolean} selected
 * @property {boolean} inspected
 * @property {boolean} partner
 * @property {boolean} rival
 * @property {string | undefined} pencil The letter of its pencil pair, or "" if it is crossed off.
 * @property {boolean} eliminated Whether it is crossed off, in a tangle.
 * @property {boolean} tangled Whether it is left when a tangle's other cards are crossed off.
 * @property {boolean} highlighted
 * @property {boolean} dimmed
 * @property {boolean} linked
 * @property {CardMark | undefined} mark
 */

/**
 * @param {HTMLElement} element
 * @param {Card} card
 * @param {string} stackName
 * @param {CardState} state
 */
export function applyCardState(element, card, stackName, { selected, mark, pencil, ...classes }) {
  const isExposed = element.matches("button");
  const labelParts = [
    guide.card_names[card],
    stackName,
    !isExposed && "buried",
    pencil !== undefined && (pencil ? `pencilled pair ${pencil}` : "crossed off"),
    classes.eliminated && "crossed off",
    classes.tangled && "in the tangle",
    classes.partner && "partner",
    classes.rival && "rival",
    mark && guide.mark_names[mark],
  ];
  const label = labelParts.filter(Boolean).join(", ");
  if (element.ariaLabel !== label) element.ariaLabel = label;
  if (isExposed) element.ariaPressed = String(selected);
  for (const [className, isEnabled] of Object.entries(classes))
    element.classList.toggle(className, isEnabled);
  if (mark) element.dataset.mark = mark;
  else delete element.dataset.mark;
  element.classList.toggle("faded", pencil !== undefined);
  element.querySelector(".pencil")?.remove();
  if (pencil === undefined) return;
  const className = pencil ? "pencil lettered" : "pencil";
  element.append(createElement("b", { class: className }, pencil || "/"));
}
