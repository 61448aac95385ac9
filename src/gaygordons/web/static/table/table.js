// Renders the view's cards, and animates the difference from the previously rendered view.

/** @import { Card, View } from "../messages.js" */
/** @import { Geometry } from "./geometry.js" */

import { createElement, getElement, setPixelProperties } from "../dom.js";
import { getStacks } from "../optimistic-update.js";
import { view } from "../request-queue.js";
import { animateCardsIn, animateCardsOut } from "./animations.js";
import { renderArrows } from "./arrows.js";
import { applyCardState, createCardElement, getTargetCard } from "./cards.js";
import { renderDiscardPile } from "./discard-pile.js";
import { computeGeometry } from "./geometry.js";

/** @type {Pick<View, "initial_heights" | "mode">} */
const PLACEHOLDER_VIEW = { initial_heights: [2, ...Array(10).fill(5)], mode: "game" };
// The total fade time of the crossed-off cards, and the maximum interval between two of them.
const [TOTAL_FADE_MS, MAX_FADE_INTERVAL_MS] = [4000, 350];

const tableElement = getElement("table");
/** @type {Map<Card, HTMLElement>} */
const cardElements = new Map();
/** The reserve, and then the piles. @type {HTMLElement[]} */
let stackElements = [];
/** @type {View | null} */
let renderedView = null;
/** The card under the pointer or the keyboard focus. @type {Card | null} */
let previewedCard = null;

/** @type {Geometry} */
export let geometry;

/** @param {Card} card */
export const getCardElement = (card) => cardElements.get(card);

export function renderTable() {
  const { table } = view;
  const focusedCard = getTargetCard(document.activeElement);
  const focusedStackIndex =
    renderedView && focusedCard
      ? getStacks(renderedView.table).findIndex((stack) => stack.includes(focusedCard))
      : 0;
  const isNewLayout =
    view.layout_key !== renderedView?.layout_key ||
    String(view.initial_heights) !== String(renderedView.initial_heights);
  const hasModeChanged = view.mode !== renderedView?.mode;
  const hasPositionChanged = String(table.exposed) !== String(renderedView?.table.exposed);
  if (hasPositionChanged || view.selected_card !== renderedView?.selected_card)
    previewedCard = null;
  renderedView = view;
  if (isNewLayout) createStacks();
  else if (hasModeChanged) applyGeometry();
  tableElement.classList.toggle("stacked", table.stacked);

  const stacks = [table.reserve, ...table.piles];
  const removedCards = new Map(
    [...cardElements].filter(([card]) => !stacks.some((stack) => stack.includes(card))),
  );
  const addedCards = stacks.flat().filter((card) => card !== null && !cardElements.has(card));
  animateCardsOut(removedCards, renderDiscardPile(view), geometry.cardWidth);
  for (const card of removedCards.keys()) cardElements.delete(card);
  for (const [index, cards] of stacks.entries()) renderStack(index, cards);
  animateCardsIn(new Map([...cardElements].filter(([card]) => addedCards.includes(card))));
  renderMarks();
  renderArrows(view, cardElements);
  // Restore the focus to its card, or to the nearest exposed card if that card was removed.
  if (isNewLayout) focusTable();
  else if (focusedCard && !getTargetCard(document.activeElement)) {
    const target = cardElements.get(focusedCard) ?? findNearestExposedCard(focusedStackIndex);
    (target ?? getElement("card-stacks")).focus({ preventScroll: true });
  }
}

/** Focus the container, where all shortcuts work and a screen reader announces no card. */
export const focusTable = () => getElement("card-stacks").focus({ preventScroll: true });

/** Find the exposed card nearest to `stackIndex`. @param {number} stackIndex */
function findNearestExposedCard(stackIndex) {
  const [nearest] = getStacks(view.table)
    .flatMap((stack, index) =>
      stack.slice(-1).map((top) => ({ top, distance: Math.abs(index - stackIndex) })),
    )
    .sort((first, second) => first.distance - second.distance);
  return cardElements.get(nearest?.top);
}

/** Mark the partners and rivals of `card`, without a request. @param {Card | null} card */
export function setPreviewedCard(card) {
  if (card === previewedCard) return;
  previewedCard = card;
  if (renderedView) renderMarks();
}

function createStacks() {
  const createOutline = () => createElement("div", { class: "outline" });
  /**
   * @param {string} name
   * @param {string} label
   */
  const createStack = (name, label) => {
    const caption = createElement("span", { class: "label", "aria-hidden": true }, label);
    const attributes = { class: "card-stack", role: "group", "data-name": name };
    return createElement("div", attributes, caption, createOutline());
  };
  const reserve = createStack("Reserve", "Reserve");
  reserve.classList.add("reserve");
  reserve.append(createOutline());
  const piles = view.table.piles.map((_, index) =>
    createStack(`Pile ${index + 1}`, `${index + 1}`),
  );
  stackElements = [reserve, ...piles];
  // Initially empty piles are hidden. The others keep their numbers, which messages and keys use.
  for (const [index, element] of stackElements.entries())
    element.hidden = !view.initial_heights[index];
  cardElements.clear();
  getElement("card-stacks").replaceChildren(...stackElements);
  applyGeometry();
}

/**
 * @param {number} index
 * @param {readonly (Card | null)[]} cards
 */
function renderStack(index, cards) {
  const stackElement = stackElements[index];
  const cardCount = cards.filter(Boolean).length;
  const countLabel = cardCount ? `${cardCount} card${cardCount > 1 ? "s" : ""}` : "empty";
  stackElement.ariaLabel = `${stackElement.dataset.name}, ${countLabel}`;
  let previous = /** @type {Element} */ ([...stackElement.querySelectorAll(".outline")].at(-1));
  for (const [depth, card] of cards.entries()) {
    if (!card) continue;
    const isExposed = view.table.exposed.includes(card);
    const oldElement = cardElements.get(card);
    const element =
      oldElement?.matches("button") === isExposed ? oldElement : createCardElement(card, isExposed);
    element.style.setProperty("--depth", String(depth));
    if (element !== oldElement) oldElement?.remove();
    if (previous.nextSibling !== element) previous.after(element);
    cardElements.set(card, element);
    previous = element;
  }
}

function renderMarks() {
  const { selected_card, inspected_card, marks, highlighted, arrows, table, crossed_off } = view;
  // Ignore the previewed card while a proof is displayed, since its marks would obscure the proof.
  const activePreview =
    previewedCard && cardElements.has(previewedCard) && !highlighted.length ? previewedCard : null;
  const subjectCard = activePreview ?? inspected_card ?? selected_card;
  const partners = subjectCard
    ? table.partners[subjectCard].filter((card) => !crossed_off.includes(card))
    : [];
  const rivals =
    subjectCard && !view.is_beginner && !highlighted.length ? table.rivals[subjectCard] : [];
  for (const [card, element] of cardElements) {
    const isRelevant =
      highlighted.includes(card) || card === subjectCard || partners.includes(card);
    applyCardState(element, card, element.parentElement?.dataset.name?.toLowerCase() ?? "", {
      selected: card === selected_card,
      inspected: card === inspected_card,
      partner: partners.includes(card),
      rival: rivals.includes(card),
      pencil: view.pencil_marks[card],
      eliminated: crossed_off.includes(card),
      tangled: crossed_off.length > 0 && highlighted.includes(card),
      highlighted: highlighted.includes(card),
      dimmed: highlighted.length > 0 && !isRelevant,
      linked: arrows.some((arrow) => arrow.includes(card)),
      mark: marks[card],
    });
  }
  const fadeInterval = Math.min(MAX_FADE_INTERVAL_MS, TOTAL_FADE_MS / crossed_off.length);
  for (const [index, card] of crossed_off.entries()) {
    cardElements.get(card)?.style.setProperty("--fade-delay", `${(index + 2) * fadeInterval}ms`);
  }
}

function applyGeometry() {
  /** @param {Element} element */
  const getFontSize = (element) => Number.parseFloat(getComputedStyle(element).fontSize);
  const [width, height] = [tableElement.clientWidth, tableElement.clientHeight];
  // Exclude the safe-area insets from the window height.
  const { paddingTop, paddingBottom } = getComputedStyle(document.body);
  const insets = Number.parseFloat(paddingTop) + Number.parseFloat(paddingBottom);
  const windowHeight = document.body.clientHeight - insets;
  const [em, rem] = [tableElement, document.documentElement].map(getFontSize);
  const viewport = { width, height, windowHeight, em, rem };
  geometry = computeGeometry(viewport, renderedView ?? PLACEHOLDER_VIEW);
  const { cardWidth, cardOffset, pitch, reserve, piles, coach, discardPile } = geometry;
  setPixelProperties(tableElement, { "card-width": cardWidth, "card-offset": cardOffset, pitch });
  tableElement.classList.toggle("compact", geometry.isCompact);
  tableElement.classList.toggle("vertical-reserve", geometry.isReserveVertical);
  tableElement.classList.toggle("coach-beside-reserve", coach.left > 2 * cardWidth);
  const isReserveTooNarrow = geometry.isReserveVertical && cardWidth < 3 * em;
  const hidesReserveLabel = reserve !== null && (reserve.top < 0.9 * em || isReserveTooNarrow);
  tableElement.classList.toggle("no-reserve-label", hidesReserveLabel);
  const positions = reserve ? [reserve, ...piles] : piles;
  for (const [index, stackElement] of stackElements.filter(({ hidden }) => !hidden).entries()) {
    setPixelProperties(stackElement, positions[index]);
  }
  setPixelProperties(getElement("coach"), coach);
  setPixelProperties(getElement("header"), { "coach-left": coach.left });
  getElement("discard-pile").classList.toggle("on-table", Boolean(discardPile));
  setPixelProperties(getElement("discard-pile"), discardPile ?? {});
}

const resizeObserver = new ResizeObserver(() => {
  applyGeometry();
  if (renderedView) renderArrows(view, cardElements);
});
resizeObserver.observe(tableElement);
// A change of the user's font size resizes the title, but not the table.
resizeObserver.observe(getElement("title"));
