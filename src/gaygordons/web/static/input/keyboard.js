// Keyboard input for the table: arrow keys, Enter, pile keys and shortcuts.

/** @import { Action, Card } from "../messages.js" */
/** @import { RequestFactory } from "../request-queue.js" */

import { getElement } from "../dom.js";
import { getStacks } from "../optimistic-update.js";
import { announceText } from "../panel/coach.js";
import { enqueueInput, guide, isQueueIdle, view } from "../request-queue.js";
import { getTargetCard } from "../table/cards.js";
import { focusTable, geometry, getCardElement, setPreviewedCard } from "../table/table.js";
import { dispatchAction } from "./actions.js";
import { cancelPresses } from "./pointer.js";

/** The [deltaX, deltaY] of each arrow key. @type {Record<string, [number, number]>} */
const ARROW_DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** @type {Record<string, string>} */
const PUNCTUATION_BY_CODE = { Comma: ",", Period: "." };

/** The number of queued inputs that will move the focus. */
let pendingFocusMoveCount = 0;

document.addEventListener("keydown", (event) => {
  if (!view || document.querySelector("dialog[open]")) return;
  const handler = getHandler(event);
  if (!handler) return;
  event.preventDefault();
  // Drop auto-repeats while a request is pending, so that none run after the key is released.
  if (event.repeat && !isQueueIdle()) return;
  // A key may change the table, so it cancels any drag. During a drag, Escape does nothing else.
  if (!cancelPresses() || event.key !== "Escape") handler();
});

/** @param {KeyboardEvent} event */
function getHandler(event) {
  if (!event.altKey && !event.getModifierState("AltGraph"))
    return event.ctrlKey || event.metaKey ? getChordHandler(event) : getKeyHandler(event);
  // Many layouts type punctuation with Option or AltGr, which Windows may report as Control+Alt.
  // With a letter, digit or arrow, Alt is a browser shortcut.
  const isShortcut = guide.key_bindings.some(({ key }) => key === event.key && /^\W$/.test(key));
  return isShortcut && !event.metaKey ? getKeyHandler(event) : null;
}

/**
 * Return the key's character, or for a non-Latin layout, that of the same physical key in QWERTY.
 * @param {KeyboardEvent} event
 */
function getKeyCharacter({ key, code }) {
  if (/[ -~]/.test(key)) return key.toLowerCase();
  return code.match(/^Key(.)$/)?.[1].toLowerCase() ?? PUNCTUATION_BY_CODE[code] ?? key;
}

/** @param {KeyboardEvent} event */
function getChordHandler(event) {
  /** @type {Record<string, Action | undefined>} */
  const chords = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const name = chords[getKeyCharacter(event)];
  return name && (() => dispatchAction(name, { isRepeat: event.repeat }));
}

/** @param {KeyboardEvent} event */
function getKeyHandler(event) {
  const { key, repeat: isRepeat, target } = event;
  if (key === "Escape") return () => dispatchAction("escape", { isRepeat });
  if (key === "Enter" || key === " ") {
    // Keep a button's default handling, unless a focus move is queued or the key auto-repeats while
    // a request is pending.
    const isTableInput =
      getTargetCard(target) || pendingFocusMoveCount || (isRepeat && !isQueueIdle());
    return isTableInput ? () => isRepeat || enqueueInput(selectFocusedCard) : null;
  }
  if (key in ARROW_DIRECTIONS) {
    const [deltaX, deltaY] = ARROW_DIRECTIONS[key];
    // Keep the default scrolling of the messages element.
    if (deltaY && target === getElement("messages")) return null;
    return () => enqueueFocusMove(() => handleArrowKey(deltaX, deltaY));
  }
  if (!view.settings.letter_keys) return null;

  const character = getKeyCharacter(event);
  const shortcut = guide.key_bindings.find(({ key }) => key === character);
  if (shortcut?.action === "pencil") return () => isRepeat || enqueueInput(markFocusedCard);
  if (shortcut) return () => dispatchAction(shortcut.action, { isRepeat });
  if (isRepeat) return null;
  // Match digits by `event.code` too, since some layouts need Shift for them.
  const pileKey = event.code.match(/^Digit(.)$/)?.[1] ?? character;
  if (!(pileKey in view.table.keys)) return null;
  return () => enqueueFocusMove(() => selectFromPile(pileKey));
}

/**
 * Select the exposed card of the stack bound to `key`. The table gets the focus, since a screen
 * reader would announce a focused card twice.
 * @param {string} key
 */
function selectFromPile(key) {
  const card = view.table.keys[key]?.at(-1);
  focusTable();
  const stackName = /\d/.test(key) ? `Pile ${Number(key) || 10}` : "That place in the reserve";
  if (!card) announceText(`${stackName} is empty.`);
  return buildSelectRequest(card);
}

/** @param {RequestFactory} createRequest */
async function enqueueFocusMove(createRequest) {
  pendingFocusMoveCount++;
  await enqueueInput(createRequest);
  pendingFocusMoveCount--;
}

/**
 * @param {Card | null | undefined} card
 * @returns {ReturnType<RequestFactory>}
 */
function buildSelectRequest(card) {
  if (!card) return null;
  setPreviewedCard(null);
  return { action: "select_card", card };
}

/** Return the focused card, or else the selected card. */
const getCurrentCard = () => getTargetCard(document.activeElement) ?? view.selected_card;

const selectFocusedCard = () => buildSelectRequest(getTargetCard(document.activeElement));

/** @returns {ReturnType<RequestFactory>} */
function markFocusedCard() {
  const card = getTargetCard(document.activeElement);
  return card ? { action: "pencil", card } : { action: "execute", name: "pencil" };
}

/**
 * In review mode, left and right step through the moves unless a card is focused or selected.
 * @param {number} deltaX
 * @param {number} deltaY
 * @returns {ReturnType<RequestFactory>}
 */
function handleArrowKey(deltaX, deltaY) {
  const card = getCurrentCard();
  if (deltaX && !card && view.mode === "review") {
    return { action: "execute", name: deltaX > 0 ? "next" : "previous" };
  }
  const nextCard = card
    ? findAdjacentCard(card, deltaX, deltaY)
    : getStacks(view.table).find(hasCards)?.at(-1);
  if (!nextCard) return null;
  getCardElement(nextCard)?.focus();
  setPreviewedCard(view.selected_card && view.table.exposed.includes(nextCard) ? null : nextCard);
  return null;
}

/** @param {Card[]} stack */
const hasCards = (stack) => stack.length > 0;

/**
 * `deltaX` moves between exposed cards. `deltaY` moves within a pile, and then to the adjacent row.
 * @param {Card} card
 * @param {number} deltaX
 * @param {number} deltaY
 */
function findAdjacentCard(card, deltaX, deltaY) {
  const allStacks = getStacks(view.table);
  // Initially empty piles are hidden. Index from the end, since both lists end with the piles.
  const visibleStacks = allStacks.filter(
    (stack, index) => hasCards(stack) || view.initial_heights.at(index - allStacks.length),
  );
  const stacks = deltaX ? allStacks.filter(hasCards) : visibleStacks;
  const index = stacks.findIndex((stack) => stack.includes(card));
  if (deltaX) return stacks.at((index + deltaX) % stacks.length)?.at(-1);
  const cardInStack = stacks[index][stacks[index].indexOf(card) + deltaY];
  const nextIndex = Math.max(0, index + deltaY * geometry.columns);
  return cardInStack ?? (nextIndex === index ? card : stacks[nextIndex]?.at(deltaY > 0 ? 0 : -1));
}
