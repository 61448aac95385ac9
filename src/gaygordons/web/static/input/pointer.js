// Pointer input on the cards: tap, double tap, drag, long press and hover.
//
// To prevent accidental moves, a request is sent only on pointerup, when the gesture can be
// classified. A press that is not a tap, a long press or a drop is ignored.

/** @import { Card } from "../messages.js" */

import { getElement } from "../dom.js";
import { getStacks } from "../optimistic-update.js";
import { sendRequest, view } from "../request-queue.js";
import { getTargetCard } from "../table/cards.js";
import { getCardElement, setPreviewedCard } from "../table/table.js";
import { dispatchAction } from "./actions.js";
import { isDoublePress, isUnintendedPress } from "./double-press.js";

/**
 * @typedef {object} Press
 * @property {PointerEvent} downEvent
 * @property {Card | null} card Null on the table background, or after cancellation.
 * @property {HTMLElement} [draggedElement]
 * @property {boolean} [exceedsTapDistance] Whether it has ever moved more than half a card width.
 */

// The distance at which a press becomes a drag, or a pinch if another pointer is down.
const DRAG_THRESHOLD_PX = 8;
// A touch of this many milliseconds is a long press, which only previews its card's partners.
const LONG_PRESS_MS = 650;
// While a card is selected, the hover time before another card is previewed.
const HOVER_DELAY_MS = 450;
// The maximum delay between a pointerup and its click event.
const MAX_CLICK_DELAY_MS = 600;

const tableElement = getElement("table");
/** By pointer ID, since touches can overlap. @type {Map<number, Press>} */
const activePresses = new Map();
let pointerUpTime = -Infinity;
/** @type {Card | null} */
let hoveredCard = null;
let hoverTimer = 0;

tableElement.addEventListener("pointerdown", (downEvent) => {
  const card = getTargetCard(downEvent.target);
  clearTimeout(hoverTimer);
  // Button 2 is also a pen's side button. On a Mac, a click with Control is a right click.
  if (card && (downEvent.button === 2 || downEvent.ctrlKey))
    sendRequest({ action: "pencil", card });
  if (downEvent.button !== 0 || downEvent.ctrlKey) return;
  // A primary pointer means that no other is down, even if a pointerup was missed.
  if (downEvent.isPrimary) activePresses.clear();
  activePresses.set(downEvent.pointerId, { downEvent, card });
  pointerUpTime = -Infinity;
  if (card && !view.selected_card) setPreviewedCard(card);
});

document.addEventListener("pointermove", (event) => {
  const press = activePresses.get(event.pointerId);
  if (!press || isUnintendedPress(event)) return;
  // Pressing a second mouse button fires pointermove, not pointerdown.
  if (event.button > 0) cancelPress(press);
  const [x, y] = [event.clientX - press.downEvent.clientX, event.clientY - press.downEvent.clientY];
  const distance = Math.hypot(x, y);
  if (distance < DRAG_THRESHOLD_PX && !press.draggedElement) return;
  if (activePresses.size > 1) cancelPresses();
  const element = press.card && getCardElement(press.card);
  if (!press.card || !element) return;
  // A tap near a card's edge may slide onto its neighbour, and is still a tap.
  press.exceedsTapDistance ||= distance > element.offsetWidth / 2;
  if (!view.table.playable || !view.table.exposed.includes(press.card)) return;
  press.draggedElement = element;
  setPreviewedCard(press.card);
  element.classList.add("dragged");
  element.style.setProperty("translate", `${x}px ${y}px`);
});

// Otherwise the browser treats a fast drag as a fling, and consumes the next tap to stop it.
tableElement.addEventListener(
  "touchmove",
  (event) => {
    if ([...activePresses.values()].some(({ draggedElement }) => draggedElement))
      event.preventDefault();
  },
  { passive: false },
);

// Use pointerup, since a long press or a second touch produces no click event.
document.addEventListener("pointerup", (event) => {
  const press = activePresses.get(event.pointerId);
  if (!press) return;
  const { downEvent, card, draggedElement, exceedsTapDistance } = press;
  if (getTargetCard(downEvent.target)) pointerUpTime = event.timeStamp;
  const isLongPress =
    downEvent.pointerType !== "mouse" && event.timeStamp - downEvent.timeStamp >= LONG_PRESS_MS;
  if (card && exceedsTapDistance) {
    const target = draggedElement && findDropTarget(event, card, draggedElement);
    if (target) sendRequest({ action: "play", pair: [card, target] });
  } else if (card && !(isLongPress && view.card_action === "select") && !isUnintendedPress(event))
    sendRequest({ action: "select_card", card, is_double: isDoublePress(event) });
  cancelPress(press);
  activePresses.delete(event.pointerId);
});

// The browser has claimed the gesture for zooming or scrolling.
document.addEventListener("pointercancel", (event) => {
  cancelPresses();
  activePresses.delete(event.pointerId);
});

tableElement.addEventListener("click", (event) => {
  const isAlreadyHandled = event.detail > 0 && event.timeStamp - pointerUpTime < MAX_CLICK_DELAY_MS;
  if (!view || event.ctrlKey || isAlreadyHandled) return;
  // A screen reader sends a click without pointer events.
  const card = getTargetCard(event.target);
  const isOnBackground = view.table.playable && !event.composedPath().includes(getElement("coach"));
  if (card) sendRequest({ action: "select_card", card });
  else if (isOnBackground && (view.selected_card || view.inspected_card))
    dispatchAction("put-down");
});

// Not "pointerover", which also fires when the cards change under a stationary mouse.
tableElement.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch" || event.buttons || !view) return;
  const card = getTargetCard(event.target);
  if (card === hoveredCard) return;
  hoveredCard = card;
  clearTimeout(hoverTimer);
  // Keep the selected card's marks while the mouse moves towards a partner.
  setPreviewedCard(view.selected_card ? null : card);
  if (card && view.selected_card && !view.table.exposed.includes(card)) {
    hoverTimer = setTimeout(setPreviewedCard, HOVER_DELAY_MS, card);
  }
});

tableElement.addEventListener("pointerleave", () => {
  clearTimeout(hoverTimer);
  hoveredCard = null;
  if (!activePresses.size) setPreviewedCard(null);
});

tableElement.addEventListener("contextmenu", (event) => {
  const card = getTargetCard(event.target);
  // A right click during a press only cancels the press.
  if (card || activePresses.size) event.preventDefault();
  // Handle only the keyboard's menu key. A right click was handled on pointerdown.
  if (card && document.body.matches(".keyboard-input")) sendRequest({ action: "pencil", card });
});

/** Cancel all active presses. Return whether any was dragging a card. */
export function cancelPresses() {
  const wasDragging = [...activePresses.values()].some(({ draggedElement }) => draggedElement);
  activePresses.forEach(cancelPress);
  return wasDragging;
}

/** @param {Press} press */
function cancelPress(press) {
  press.draggedElement?.classList.remove("dragged");
  press.draggedElement?.style.removeProperty("translate");
  press.draggedElement = undefined;
  press.card = null;
  setPreviewedCard(null);
}

/**
 * Return the card of another stack under the pointer, even a covered one, so that the rejection
 * names it. If there is none, return the exposed card with the largest overlap.
 * @param {PointerEvent} event
 * @param {Card} card
 * @param {HTMLElement} draggedElement
 */
function findDropTarget(event, card, draggedElement) {
  const { exposed } = view.table;
  const sourceStack = getStacks(view.table).find((stack) => stack.includes(card)) ?? [card];
  const cardUnderPointer = document
    .elementsFromPoint(event.clientX, event.clientY)
    .map(getTargetCard)
    .find((otherCard) => otherCard && !sourceStack.includes(otherCard));
  if (cardUnderPointer) return cardUnderPointer;

  const draggedRect = draggedElement.getBoundingClientRect();
  /** @param {Card} otherCard */
  const computeOverlap = (otherCard) => {
    const { left, top } = getCardElement(otherCard)?.getBoundingClientRect() ?? draggedRect;
    const overlapX = 1 - Math.abs(left - draggedRect.left) / draggedRect.width;
    const overlapY = 1 - Math.abs(top - draggedRect.top) / draggedRect.height;
    return Math.max(0, overlapX) * Math.max(0, overlapY);
  };
  const overlappingCards = exposed.filter(
    (otherCard) => otherCard !== card && computeOverlap(otherCard) > 0.25,
  );
  overlappingCards.sort((first, second) => computeOverlap(second) - computeOverlap(first));
  return overlappingCards.at(0);
}
