// Predicts the view that a request will produce, so that a card responds in the next frame.
// The prediction uses only the legal moves listed in the view. Python's response replaces it.

/** @import { Card, Request, View } from "./messages.js" */

/** Actions that move no card, or whose effect `predictView` computes. @type {Request["action"][]} */
const PREDICTABLE_ACTIONS = [
  "select_card",
  "play",
  "configure",
  "start",
  "get_view",
  "record",
  "syllabus",
  "sharing",
];

/** @param {Request} request */
const getName = (request) => (request.action === "execute" ? request.name : request.action);

/** @param {Request} request */
export const isPlanningRequest = (request) => ["plan", "rub-out"].includes(getName(request));

/**
 * While the coach shows another position or a pencil pair is incomplete, only Python can compute
 * the effect of input.
 * @param {View} view
 */
const needsPython = (view) => !view.table.playable || view.card_action === "pencil";

/**
 * @param {View | null} view
 * @param {Request} request
 */
export function isPredictable(view, request) {
  if (view && needsPython(view)) return request.action === "get_view";
  if (PREDICTABLE_ACTIONS.includes(request.action)) return true;
  return getName(request) === "put-down" || isPlanningRequest(request);
}

/**
 * @param {View} view
 * @param {Request} request
 * @returns {View}
 */
export function predictView(view, request) {
  if (needsPython(view)) return view;
  const name = getName(request);
  const isPlanning = view.card_action === "cross-off";
  if (name === "put-down") return withSelection(view, null);
  if (name === "rub-out") return { ...withSelection(view, null), pencil_marks: {} };
  if (name === "plan")
    return { ...withSelection(view, null), card_action: isPlanning ? "select" : "cross-off" };
  if (isPlanning) return request.action === "select_card" ? toggleMark(view, request.card) : view;
  if (request.action === "play") return tryRemovePair(view, ...request.pair) ?? view;
  if (request.action !== "select_card") return view;

  const { card } = request;
  const { table, selected_card } = view;
  // Earlier input may have removed the card.
  if (!getStacks(table).flat().includes(card)) return view;
  if (!table.exposed.includes(card))
    return selected_card ? view : { ...view, inspected_card: card };
  if (request.is_double) {
    const partners = table.partners[card].filter((other) => table.exposed.includes(other));
    if (selected_card !== card || partners.length !== 1) return view;
    return tryRemovePair(view, card, partners[0]) ?? view;
  }
  if (selected_card === card) return withSelection(view, null);
  return (selected_card && tryRemovePair(view, selected_card, card)) || withSelection(view, card);
}

/**
 * @param {View} view
 * @param {Card | null} card
 */
const withSelection = (view, card) => ({ ...view, selected_card: card, inspected_card: null });

/**
 * Crosses `card` off, or erases its mark and its pencilled partner's.
 * @param {View} view
 * @param {Card} card
 * @returns {View}
 */
function toggleMark(view, card) {
  const { [card]: letter, ...otherMarks } = view.pencil_marks;
  if (letter !== undefined) {
    const entries = Object.entries(otherMarks).filter(([, other]) => !letter || other !== letter);
    return { ...view, pencil_marks: Object.fromEntries(entries) };
  }
  const keys = Object.entries(view.table.keys).map(([key, cards]) => [
    key,
    cards.filter((other) => other !== card),
  ]);
  const table = { ...view.table, keys: Object.fromEntries(keys) };
  return { ...view, table, pencil_marks: { ...otherMarks, [card]: "" } };
}

/**
 * Returns the view without the two cards, or null if they are not exposed partners.
 * @param {View} view
 * @param {Card} first
 * @param {Card} second
 * @returns {View | null}
 */
function tryRemovePair(view, first, second) {
  const { table } = view;
  const areExposed = table.exposed.includes(first) && table.exposed.includes(second);
  if (!areExposed || !table.partners[first].includes(second)) return null;

  /** @param {Card | null} card */
  const isRemaining = (card) => card !== first && card !== second;
  const piles = table.piles.map((pile) => pile.filter(isRemaining));
  const reserve = table.reserve.map((card) => (isRemaining(card) ? card : null));
  const exposed = getStacks({ ...table, piles, reserve }).flatMap((stack) => stack.slice(-1));
  const keys = Object.entries(table.keys).map(([key, cards]) => [key, cards.filter(isRemaining)]);
  return {
    ...withSelection(view, null),
    table: { ...table, piles, reserve, exposed, keys: Object.fromEntries(keys) },
    marks: {},
    highlighted: [],
    arrows: [],
    status: null,
  };
}

/**
 * Returns the reserve's one or two stacks, followed by the piles.
 * @param {View["table"]} table
 * @returns {Card[][]}
 */
export function getStacks({ reserve, stacked, piles }) {
  const reserveStacks = stacked ? [reserve] : reserve.map((card) => [card]);
  return [...reserveStacks.map((stack) => stack.filter((card) => card !== null)), ...piles];
}
