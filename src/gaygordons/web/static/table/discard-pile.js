// The discard pile: one face-down card per removed pair, spaced to fill its box at a win.

/** @import { View } from "../messages.js" */

import { createElement, getElement } from "../dom.js";

const cardBacksElement = getElement("card-backs");

/**
 * Update the discard pile, and return the elements that were added.
 * @param {View} view
 */
export function renderDiscardPile({ layout_key, initial_heights, table }) {
  const pairCount = initial_heights.reduce((sum, height) => sum + height) / 2;
  const remainingCount = [...table.reserve, ...table.piles.flat()].filter(Boolean).length / 2;
  const removedCount = layout_key ? pairCount - remainingCount : 0;
  cardBacksElement.ariaLabel = `${removedCount} of ${pairCount} pairs taken`;
  const previousCount = cardBacksElement.children.length;
  for (const cardBack of [...cardBacksElement.children].slice(removedCount)) cardBack.remove();
  for (let index = previousCount; index < removedCount; index++)
    cardBacksElement.append(createElement("i", { class: "back" }));
  cardBacksElement.style.setProperty("--gap-count", String(Math.max(1, pairCount - 1)));
  const addedBacks = /** @type {HTMLElement[]} */ (
    [...cardBacksElement.children].slice(previousCount)
  );
  for (const [index, cardBack] of addedBacks.entries())
    cardBack.style.setProperty("--index", String(previousCount + index));
  return addedBacks;
}

/** Return the viewport position of the top card, or of the container if it is empty. */
export function getDiscardTopRect() {
  const topElement = cardBacksElement.lastElementChild ?? cardBacksElement;
  const { left, top, height } = topElement.getBoundingClientRect();
  return { left, top, width: height / 1.4 };
}
