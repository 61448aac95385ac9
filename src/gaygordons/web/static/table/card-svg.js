// SVG for cards and icons. A suit is 100 by 100 units; a card is 100 by 140, with its corner index
// in the top 35.

/** @import { Card } from "../messages.js" */

import { createSvgElement } from "../dom.js";
import { buildPortraitMarkup } from "./court-portraits.js";

/** @type {Record<string, string>} */
const SUIT_PATHS = {
  C: "M50 3a22 22 0 0 1 17 36a22 22 0 1 1-12 31c1 13 5 21 13 27H32c8-6 12-14 13-27a22 22 0 1 1-12-31A22 22 0 0 1 50 3z",
  D: "M50 1Q67 29 89 50Q67 71 50 99Q33 71 11 50Q33 29 50 1z",
  H: "M50 96C37 74 4 57 4 31C4 4 41-3 50 26C59-3 96 4 96 31C96 57 63 74 50 96z",
  S: "M50 2C63 24 94 39 94 61C94 82 66 87 54 69c1 13 6 22 14 28H32c8-6 13-15 14-28C34 87 6 82 6 61C6 39 37 24 50 2z",
};

const [LEFT, MIDDLE, RIGHT] = [27, 50, 73];
// The y coordinates of the pip rows, below the corner index.
const [TOP, CENTRE, BOTTOM] = [55, 88, 121];
/** @param {number[]} rows */
const createSidePips = (...rows) => [LEFT, RIGHT].flatMap((x) => rows.map((y) => ({ x, y })));
/** @param {number[]} rows */
const createMiddlePips = (...rows) => rows.map((y) => ({ x: MIDDLE, y }));
/** @type {Record<string, {x: number, y: number}[]>} */
const PIP_POSITIONS = {
  A: createMiddlePips(84),
  2: createMiddlePips(TOP, BOTTOM),
  3: createMiddlePips(TOP, CENTRE, BOTTOM),
  4: createSidePips(TOP, BOTTOM),
  5: [...createSidePips(TOP, BOTTOM), ...createMiddlePips(CENTRE)],
  6: createSidePips(TOP, CENTRE, BOTTOM),
  7: [...createSidePips(TOP, CENTRE, BOTTOM), ...createMiddlePips(71.5)],
  8: [...createSidePips(TOP, CENTRE, BOTTOM), ...createMiddlePips(71.5, 104.5)],
  9: [...createSidePips(TOP, 77, 99, BOTTOM), ...createMiddlePips(CENTRE)],
  T: [...createSidePips(TOP, 77, 99, BOTTOM), ...createMiddlePips(66, 110)],
};

/** Toolbar icons, by action. @type {Record<string, string>} */
const ICON_PATHS = {
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4",
  redo: "M16 5l5 5l-5 5M21 10H9a5 5 0 0 0 0 10h4",
  restart: "M4 4v5h5M4.5 9A8.2 8.2 0 1 1 4 14",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  new: "M6 3h12v18H6zM12 9v6M9 12h6",
  plan: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  menu: "M4 6h16M4 12h16M4 18h16",
  earlier: "M15 5l-7 7l7 7",
  later: "M9 5l7 7l-7 7",
  "play-on": "M7 4l12 8l-12 8z",
  done: "M6 6l12 12M18 6L6 18",
};

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function buildPipMarkup(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${y > CENTRE ? 180 : 0})`;
  return `<path class="pip" d="${SUIT_PATHS[suit]}" transform="${transform} translate(-50 -50)"/>`;
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function buildBodyMarkup(rank, suit) {
  if (!(rank in PIP_POSITIONS)) return buildPortraitMarkup(rank + suit);
  const pips = PIP_POSITIONS[rank]
    .map(({ x, y }) => buildPipMarkup(suit, x, y, rank === "A" ? 54 : 20))
    .join("");
  return `<g class="body"><g class="pips">${pips}</g>
    <g class="large-pip">${buildPipMarkup(suit, MIDDLE, CENTRE, 62)}</g></g>`;
}

/**
 * @param {string} viewBox
 * @param {string} markup
 */
function createSvgFromMarkup(viewBox, markup) {
  const svg = createSvgElement("svg", { viewBox, "aria-hidden": true });
  svg.innerHTML = markup;
  return svg;
}

/** @param {Card} card */
export const formatRank = (card) => (card[0] === "T" ? "10" : card[0]);

/**
 * The background and rank are SVG too, since forced dark mode recolours HTML elements.
 * @param {Card} card
 */
export function createFaceSvg(card) {
  const [rank, suit] = card;
  const [rankX, suitX] = rank === "T" ? [23.5, 55] : [20, 46];
  const background = '<rect class="card-background" width="100" height="140" rx="8"/>';
  const label = `<text class="rank" x="${rankX}" y="28">${formatRank(card)}</text>`;
  const suitPip = `<g class="suit">${buildPipMarkup(suit, suitX, 17.5, 22)}</g>`;
  const body = buildBodyMarkup(rank, suit);
  return createSvgFromMarkup("0 0 100 140", background + label + suitPip + body);
}

/** @param {string} action */
export const createToolbarIcon = (action) =>
  createSvgFromMarkup("0 0 24 24", `<path d="${ICON_PATHS[action]}"/>`);
