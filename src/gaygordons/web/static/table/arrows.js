// Renders a proof's arrows in an SVG layer over the table. Each arrow curves to avoid the cards'
// corner indexes (rank and suit), and is masked where it crosses one.

/** @import { Card, View } from "../messages.js" */

import { createSvgElement, getElement } from "../dom.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number, isHighlighted: boolean}} IndexBox */
/** @typedef {Point & {radius: number}} Anchor */
/** @typedef {{from: Point, control: Point, to: Point}} Curve */

// Candidate offsets of the control point, as fractions of the arrow's length, in order of
// preference.
const BEND_RATIOS = [0.14, -0.14, 0.28, -0.28, 0.45, -0.45, 0.7, -0.7];
// The candidate offsets for a short arrow, in hundredths of the card width.
const SHORT_ARROW_BENDS = [85, -85, 60, -60, 40, -40];
const SAMPLE_FRACTIONS = Array.from({ length: 39 }, (_, index) => (index + 1) / 40);
// The cost per sampled point, by what it overlaps. A candidate's list index is added to its cost.
const OVERLAP_COSTS = { outOfBounds: 100, highlightedIndex: 12, dimmedIndex: 0.3, otherArrow: 0.7 };

const arrowLayer = getElement("arrows");

/**
 * @param {View} view
 * @param {Map<Card, HTMLElement>} elements
 */
export function renderArrows({ arrows, highlighted }, elements) {
  arrowLayer.replaceChildren();
  if (!arrows.length) return;
  const indexBoxes = [...elements].map(([card, element]) =>
    getIndexBox(element, highlighted.includes(card)),
  );
  /** @type {Curve[]} */
  const curves = [];
  const shapes = arrows.flatMap(([fromCard, toCard]) => {
    const [from, to] = [elements.get(fromCard), elements.get(toCard)];
    if (!from || !to) return [];
    const unit = from.offsetWidth / 100;
    const curve = findLowestCostCurve(getAnchor(from), getAnchor(to), indexBoxes, curves, unit);
    curves.push(curve);
    const attributes = { class: "arrow", "data-from": fromCard, "data-to": toCard };
    return createSvgElement("g", attributes, ...createArrowShapes(curve, unit));
  });
  const maskCutouts = indexBoxes.map(({ isHighlighted, ...box }) =>
    createSvgElement("rect", { ...box, rx: box.height / 4 }),
  );
  const fullSize = { x: 0, y: 0, width: "100%", height: "100%" };
  const maskBackground = createSvgElement("rect", { ...fullSize, fill: "white" });
  const maskAttributes = { id: "index-mask", maskUnits: "userSpaceOnUse", ...fullSize };
  const mask = createSvgElement("mask", maskAttributes, maskBackground, ...maskCutouts);
  arrowLayer.append(mask, createSvgElement("g", { mask: "url(#index-mask)" }, ...shapes));
}

/**
 * Convert (`x`, `y`), in hundredths of the width of `card`, to table coordinates.
 * @param {HTMLElement} card
 * @param {number} x
 * @param {number} y
 */
function toTablePoint(card, x, y) {
  const stackElement = /** @type {HTMLElement} */ (card.parentElement);
  const unit = card.offsetWidth / 100;
  return {
    x: stackElement.offsetLeft + card.offsetLeft + x * unit,
    y: stackElement.offsetTop + card.offsetTop + y * unit,
  };
}

/**
 * Return the box that arrows avoid: the rank, and the suit too if `isHighlighted`.
 * @param {HTMLElement} card
 * @param {boolean} isHighlighted
 * @returns {IndexBox}
 */
function getIndexBox(card, isHighlighted) {
  const [isCompact, isTen] = [card.matches(".compact *"), card.matches(".rank-T")];
  const [rankEnd, suitEnd] = isCompact ? [43, 72] : isTen ? [43, 68] : [34, 59];
  const from = toTablePoint(card, 5, 4);
  const to = toTablePoint(card, isHighlighted ? suitEnd : rankEnd, isCompact ? 42 : 33);
  return { ...from, width: to.x - from.x, height: to.y - from.y, isHighlighted };
}

/**
 * Return a circle in the visible part of `card`. Arrows end on its circumference.
 * @param {HTMLElement} card
 * @returns {Anchor}
 */
function getAnchor(card) {
  const unit = card.offsetWidth / 100;
  if (card.matches("button")) return { ...toTablePoint(card, 50, 80), radius: 26 * unit };
  const isInHorizontalReserve = card.matches("#table:not(.vertical-reserve) .reserve > *");
  if (isInHorizontalReserve) return { ...toTablePoint(card, 36, 80), radius: 18 * unit };
  return { ...toTablePoint(card, 84, 19), radius: 7 * unit };
}

/**
 * @param {Anchor} anchor
 * @param {Point} target
 */
function getAnchorEdgePoint({ x, y, radius }, target) {
  const angle = Math.atan2(target.y - y, target.x - x);
  return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
}

/**
 * Return the candidate curve with the lowest total of `OVERLAP_COSTS`.
 * @param {Anchor} from
 * @param {Anchor} to
 * @param {IndexBox[]} indexBoxes
 * @param {Curve[]} otherCurves
 * @param {number} unit
 */
function findLowestCostCurve(from, to, indexBoxes, otherCurves, unit) {
  const occupiedPoints = otherCurves.flatMap(sampleCurve);
  const [table, coach] = [arrowLayer, getElement("coach")].map((element) =>
    element.getBoundingClientRect(),
  );
  /** @param {Point} point */
  const getPointCost = ({ x, y }) => {
    const viewportPoint = { x: table.x + x, y: table.y + y };
    if (!containsPoint(table, viewportPoint) || containsPoint(coach, viewportPoint))
      return OVERLAP_COSTS.outOfBounds;
    const indexBox = indexBoxes.find((box) => containsPoint(box, { x, y }));
    const isNearOtherArrow = occupiedPoints.some(
      (point) => Math.hypot(point.x - x, point.y - y) < 10 * unit,
    );
    const indexCost = indexBox
      ? OVERLAP_COSTS[indexBox.isHighlighted ? "highlightedIndex" : "dimmedIndex"]
      : 0;
    return indexCost + (isNearOtherArrow ? OVERLAP_COSTS.otherArrow : 0);
  };
  // A short arrow needs a wide curve, or its head would hide its shaft.
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const bends =
    length < 80 * unit ? SHORT_ARROW_BENDS.map((bend) => (bend * unit) / length) : BEND_RATIOS;
  const candidates = bends.map((bend, bendIndex) => {
    const control = {
      x: (from.x + to.x) / 2 + bend * (to.y - from.y),
      y: (from.y + to.y) / 2 - bend * (to.x - from.x),
    };
    const curve = {
      from: getAnchorEdgePoint(from, control),
      control,
      to: getAnchorEdgePoint(to, control),
    };
    const overlapCost = sampleCurve(curve).reduce((sum, point) => sum + getPointCost(point), 0);
    return { curve, cost: overlapCost + bendIndex };
  });
  return candidates.reduce((best, next) => (next.cost < best.cost ? next : best)).curve;
}

/**
 * @param {Point & {width: number, height: number}} box
 * @param {Point} point
 */
function containsPoint(box, { x, y }) {
  return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
}

/** @param {Curve} curve */
function sampleCurve({ from, control, to }) {
  return SAMPLE_FRACTIONS.map((fraction) => {
    const [a, b, c] = [(1 - fraction) ** 2, 2 * fraction * (1 - fraction), fraction ** 2];
    return { x: a * from.x + b * control.x + c * to.x, y: a * from.y + b * control.y + c * to.y };
  });
}

/**
 * Create an arrow's dot, shaft and head, over a white outline for contrast with any background.
 * @param {Curve} curve
 * @param {number} unit
 */
function createArrowShapes({ from, control, to }, unit) {
  const size = Math.max(11, 19 * unit);
  const angle = Math.atan2(to.y - control.y, to.x - control.x);
  /**
   * @param {number} angleOffset
   * @param {number} length
   */
  const formatHeadPoint = (angleOffset, length) =>
    `${to.x - length * Math.cos(angle + angleOffset)} ${to.y - length * Math.sin(angle + angleOffset)}`;
  const shaft = `M${from.x} ${from.y}Q${control.x} ${control.y} ${formatHeadPoint(0, size * 0.7)}`;
  const head = `M${to.x} ${to.y}L${formatHeadPoint(0.45, size)}L${formatHeadPoint(-0.45, size)}z`;
  return ["arrow-outline", "arrow-fill"].map((className) =>
    createSvgElement(
      "g",
      { class: className },
      createSvgElement("path", { class: "shaft", d: shaft }),
      createSvgElement("path", { d: head }),
      createSvgElement("circle", { cx: from.x, cy: from.y, r: size / 4 }),
    ),
  );
}
