// Computes the table layout. Each strategy is tried with decreasing card widths until it fits, and
// the widest result is used. The inputs are the viewport, the initial pile heights and the mode,
// so no message or explanation can move a pile.

/** @import { View } from "../messages.js" */

/** @typedef {{left: number, top: number}} Position */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/**
 * @typedef {object} Viewport
 * @property {number} width
 * @property {number} height The table's height, excluding the header and toolbar.
 * @property {number} windowHeight The height of the whole window.
 * @property {number} em The base font size for this window, in pixels.
 * @property {number} rem The root font size, which the user may have enlarged.
 */

/**
 * @typedef {object} Geometry
 * @property {number} cardWidth
 * @property {boolean} isCompact Whether cards have a large corner index and a single pip.
 * @property {number} cardOffset The visible height of a buried card.
 * @property {number} pitch The distance between the origins of the reserve cards.
 * @property {number} columns
 * @property {Position[]} piles The position of each initially non-empty pile.
 * @property {Box} pileArea The bounding box of the piles.
 * @property {Position | null} reserve
 * @property {boolean} isReserveVertical Whether the reserve cards are in a column.
 * @property {Box} coach
 * @property {Box} [discardPile] If absent, the discard pile is beside the toolbar.
 */

/**
 * @typedef {object} LayoutConstraints
 * @property {number} pileCount
 * @property {number} maxPileSize The card count of the tallest pile.
 * @property {boolean} hasReserve
 * @property {boolean} isFullDeal Whether all cards were dealt. A full deal fills the window.
 * @property {boolean} isReading Whether the mode always has long text, for which cards may shrink.
 * @property {number} fontSize The font size that the coach panel is sized for.
 * @property {number} minPilesHeight The minimum height of the pile area.
 * @property {number} minCardOffset
 * @property {number} maxCardWidth The card width at which the search starts.
 */

/** @typedef {Box & Viewport & LayoutConstraints & {rowCount: number, cardWidth: number}} LayoutCandidate */
/** @typedef {(candidate: LayoutCandidate) => Geometry | null} LayoutStrategy Null if no fit. */

// In card widths. A compact card has a larger corner index, so it needs a larger offset.
const CARD_ASPECT_RATIO = 1.4;
const [MIN_OFFSET, MIN_COMPACT_OFFSET, PREFERRED_OFFSET] = [0.35, 0.44, 0.58];
const [MIN_PITCH, PREFERRED_PITCH] = [1.08, 1.3];
// In em: the height of a pile's label, and the gap between regions.
const [LABEL_EM, GAP_EM] = [0.95, 0.3];
// The card width below which cards are compact, and the window size breakpoints.
const [COMPACT_CARD_PX, NARROW_WINDOW_EM, WIDE_WINDOW_PX, TALL_WINDOW_PX] = [90, 21.4, 1000, 640];
// Fractions of the window height: for the piles in portrait, and for the piles plus the reserve.
const [PILES_HEIGHT_RATIO, CARDS_HEIGHT_RATIO] = [0.705, 0.76];
// The minimum card scale when the coach needs space for long text or for a large font.
const [MIN_READING_SCALE, MIN_LARGE_TEXT_SCALE] = [0.7, 0.805];

/**
 * Maximise the card width, then reduce it if the coach panel needs more space.
 * @param {Viewport} viewport
 * @param {Pick<View, "initial_heights" | "mode">} view
 * @returns {Geometry}
 */
export function computeGeometry(viewport, view) {
  const { width, height, windowHeight, em, rem } = viewport;
  const [reserveSize, ...pileSizes] = view.initial_heights;
  const isFullDeal = pileSizes.reduce((sum, size) => sum + size) === 50;
  /** @type {LayoutConstraints} */
  const constraints = {
    pileCount: Math.max(2, pileSizes.filter(Boolean).length),
    maxPileSize: Math.max(3, ...pileSizes),
    hasReserve: reserveSize > 0,
    isFullDeal,
    isReading: false,
    fontSize: em,
    minPilesHeight: 0,
    minCardOffset: 0,
    maxCardWidth: Math.floor(Math.min(width, height) / 3.7),
  };
  // A wide window always has a single row of piles.
  const isWide = width >= WIDE_WINDOW_PX && width > 1.3 * windowHeight;
  const rowCounts = isWide || constraints.pileCount <= 5 ? [1] : [1, 2];
  const isTallPortrait =
    isFullDeal && width >= NARROW_WINDOW_EM * em && windowHeight >= Math.max(width, TALL_WINDOW_PX);
  const minPilesHeight = isTallPortrait ? PILES_HEIGHT_RATIO * windowHeight : 0;
  let geometry =
    findBestGeometry(viewport, { ...constraints, minPilesHeight }, rowCounts) ??
    findBestGeometry(viewport, constraints, rowCounts);
  // Only an extremely small window has no fit. Retry with a larger virtual viewport.
  if (!geometry)
    return computeGeometry({ ...viewport, width: width + 20, height: height + 20 }, view);

  constraints.isReading = view.mode !== "game";
  if (constraints.isReading)
    geometry = reduceCardWidth(geometry, viewport, constraints, MIN_READING_SCALE);
  if (rem <= em) return addDiscardPile(geometry, em);
  const minCardOffset = MIN_LARGE_TEXT_SCALE * geometry.cardOffset;
  const largeFontConstraints = { ...constraints, fontSize: rem, minCardOffset };
  return reduceCardWidth(geometry, viewport, largeFontConstraints, MIN_LARGE_TEXT_SCALE);
}

/**
 * Put the discard pile at the right of the coach panel, if the panel stays at least 40 em wide.
 * @param {Geometry} geometry
 * @param {number} em
 * @returns {Geometry}
 */
function addDiscardPile(geometry, em) {
  const { coach } = geometry;
  const width = Math.min(1.6 * geometry.cardWidth, 12 * em);
  const height = (CARD_ASPECT_RATIO * width) / 2 + 2 * em;
  const coachWidth = coach.width - width - em;
  if (coachWidth < 40 * em || height > coach.height) return geometry;
  const [left, top] = [coach.left + coachWidth + em, coach.top + coach.height - height];
  return {
    ...geometry,
    coach: { ...coach, width: coachWidth },
    discardPile: { left, top, width, height },
  };
}

/**
 * Shrink the cards until the coach panel fits, keeping the row count and at least `minScale` of the
 * card width. If that is impossible, size the panel for a smaller font.
 * @param {Geometry} current
 * @param {Viewport} viewport
 * @param {LayoutConstraints} constraints
 * @param {number} minScale
 */
function reduceCardWidth(current, viewport, constraints, minScale) {
  const rowCount = current.columns < constraints.pileCount ? 2 : 1;
  for (let { fontSize } = constraints; ; fontSize--) {
    const reducedConstraints = { ...constraints, fontSize, maxCardWidth: current.cardWidth };
    const minCoachHeight = computeCoachHeight(reducedConstraints, current.coach.width);
    if (current.coach.height >= minCoachHeight) return current;
    const geometry = findBestGeometry(viewport, reducedConstraints, [rowCount]);
    if (geometry && geometry.cardWidth >= minScale * current.cardWidth) return geometry;
  }
}

/**
 * Return the geometry with the widest cards, or null if no strategy fits.
 * @param {Viewport} viewport
 * @param {LayoutConstraints} constraints
 * @param {number[]} rowCounts
 */
function findBestGeometry(viewport, constraints, rowCounts) {
  const { width, height, em } = viewport;
  const { isReading, fontSize, isFullDeal } = constraints;
  const left = Math.max(8, width * 0.024);
  const top = Math.max(1, (Math.min(width, height) - 30 * em) * 0.03);
  const bounds = { left, top, width: width - 2 * left, height: height - 2 * top - 2 };
  // In order of preference. A later strategy must give cards more than 8% wider.
  const strategies = [layOutCoachByReserve, layOutCoachAtSide];
  // The coach goes on top only if its text needs much of the table, as on a zoomed phone.
  const isTextHeavy = isReading || fontSize > em || !isFullDeal || width < NARROW_WINDOW_EM * em;
  if (isTextHeavy) strategies.push(layOutCoachOnTop);
  /** @type {Geometry | null} */
  let best = null;
  for (const rowCount of rowCounts) {
    for (const strategy of strategies) {
      const candidate = { ...viewport, ...constraints, ...bounds, rowCount, cardWidth: 0 };
      const geometry = findLargestFit(strategy, candidate);
      if (geometry && geometry.cardWidth > 1.08 * (best?.cardWidth ?? 0)) best = geometry;
    }
  }
  return best;
}

/**
 * @param {LayoutStrategy} strategy
 * @param {LayoutCandidate} candidate
 */
function findLargestFit(strategy, candidate) {
  for (let cardWidth = candidate.maxCardWidth; cardWidth > 20; cardWidth--) {
    const geometry = strategy({ ...candidate, cardWidth });
    if (geometry) return geometry;
  }
  return null;
}

/** The reserve and the coach are side by side above the piles. @type {LayoutStrategy} */
function layOutCoachByReserve(candidate) {
  const { left, top, width, em, cardWidth } = candidate;
  const pitch =
    cardWidth < COMPACT_CARD_PX
      ? MIN_PITCH * cardWidth
      : Math.min(computePitch(candidate, width), 1.5 * cardWidth);
  const reserveWidth = pitch + cardWidth + Math.max(0.5 * em, 0.04 * width - 0.5 * em);
  // If height is constrained, no space is allocated for the "Reserve" label.
  const reserveHeight =
    CARD_ASPECT_RATIO * cardWidth +
    (cardWidth < COMPACT_CARD_PX || candidate.minPilesHeight ? 0 : LABEL_EM * em);
  const bandHeight = Math.max(reserveHeight, computeCoachHeight(candidate, width - reserveWidth));
  const pileLayout =
    candidate.hasReserve &&
    layOutPiles(candidate, bandHeight, 0, CARD_ASPECT_RATIO * cardWidth + LABEL_EM * em);
  if (!pileLayout) return null;
  const bottom =
    pileLayout.pileArea.top - Math.min(2 * GAP_EM * em, pileLayout.pileArea.top - top - bandHeight);
  const contentLeft = Math.min(pileLayout.pileArea.left, candidate.isFullDeal ? width : left);
  return {
    ...pileLayout,
    pitch,
    reserve: { left: contentLeft, top: bottom - CARD_ASPECT_RATIO * cardWidth },
    coach: {
      left: contentLeft + reserveWidth,
      top,
      width: left + width - contentLeft - reserveWidth,
      height: bottom - top,
    },
  };
}

/** The reserve is above the coach, left of the piles (short windows). @type {LayoutStrategy} */
function layOutCoachAtSide(candidate) {
  const { left, top, width, height, em, cardWidth, pileCount, rowCount, fontSize, hasReserve } =
    candidate;
  const minPilesWidth = cardWidth * (1 + MIN_PITCH * (Math.ceil(pileCount / rowCount) - 1));
  const columnWidth = Math.min(
    Math.max(24 * fontSize, 2.4 * cardWidth),
    width - minPilesWidth - em - 1,
  );
  const topInset = hasReserve ? (LABEL_EM + GAP_EM) * em + CARD_ASPECT_RATIO * cardWidth : 0;
  const pileLayout = layOutPiles(candidate, 0, columnWidth + em, 0);
  const minCoachHeight = computeCoachHeight(candidate, columnWidth);
  const pitch = MIN_PITCH * cardWidth;
  if (!pileLayout || columnWidth < pitch + cardWidth || minCoachHeight > height - topInset)
    return null;
  // Align the column with the piles, and cap its height to keep the buttons near the text.
  const coachHeight = Math.min(height - topInset, Math.max(minCoachHeight, 16 * fontSize));
  const columnTop = Math.min(pileLayout.pileArea.top, top + height - topInset - coachHeight);
  return {
    ...pileLayout,
    pitch,
    reserve: hasReserve ? { left, top: columnTop + LABEL_EM * em } : null,
    coach: { left, top: columnTop + topInset, width: columnWidth, height: coachHeight },
  };
}

/** The coach is full-width, and the reserve is left of the piles. @type {LayoutStrategy} */
function layOutCoachOnTop(candidate) {
  const { left, top, width, em, cardWidth, fontSize, hasReserve } = candidate;
  const leftInset = hasReserve ? 1.15 * cardWidth : 0;
  const pileLayout = layOutPiles(candidate, computeCoachHeight(candidate, width), leftInset, 0);
  if (!pileLayout) return null;
  const { pileArea, pitch } = pileLayout;
  const freeHeight =
    pileArea.height - LABEL_EM * em - (2 * CARD_ASPECT_RATIO * cardWidth + pitch - cardWidth);
  if (hasReserve && freeHeight < 0) return null;
  const reserve = {
    left: pileArea.left - leftInset,
    top: pileArea.top + LABEL_EM * em + freeHeight / 2,
  };
  const contentLeft = Math.max(left, Math.min(reserve.left, left + width / 2 - 20 * fontSize));
  return {
    ...pileLayout,
    reserve: hasReserve ? reserve : null,
    isReserveVertical: true,
    coach: {
      left: contentLeft,
      top,
      width: width - 2 * (contentLeft - left),
      height: pileArea.top - top - 3,
    },
  };
}

/**
 * Return the coach panel's minimum height at `width`: enough for a hint and its button, or if
 * `isReading`, for a lesson's or a review's text and a row of buttons.
 * @param {Pick<LayoutConstraints, "isReading" | "fontSize">} constraints
 * @param {number} width
 */
function computeCoachHeight({ isReading, fontSize }, width) {
  const widthEm = width / fontSize;
  if (widthEm < (isReading ? 20 : 11.5)) return Number.POSITIVE_INFINITY;
  return fontSize * (isReading ? 6.5 + 135 / Math.min(widthEm, 50) : Math.max(3.7, 84 / widthEm));
}

/**
 * @param {LayoutCandidate} candidate
 * @param {number} availableWidth
 */
function computePitch({ pileCount, rowCount, cardWidth, isFullDeal }, availableWidth) {
  const gapCount = Math.ceil(pileCount / rowCount) - 1;
  const fillPitch = isFullDeal ? (0.92 * availableWidth - cardWidth) / gapCount : 0;
  return Math.min(
    (availableWidth - cardWidth) / gapCount,
    Math.max(PREFERRED_PITCH * cardWidth, fillPitch),
  );
}

/**
 * Lay out the piles in the remaining space. Return null if they do not fit.
 * @param {LayoutCandidate} candidate
 * @param {number} topInset The height already allocated above the piles.
 * @param {number} leftInset The width already allocated to their left.
 * @param {number} reserveHeight The height of a reserve that is above the piles, or 0.
 */
function layOutPiles(candidate, topInset, leftInset, reserveHeight) {
  const { pileCount, rowCount, maxPileSize, cardWidth, em, minCardOffset, minPilesHeight } =
    candidate;
  const columns = Math.ceil(pileCount / rowCount);
  const pitch = computePitch(candidate, candidate.width - leftInset);
  const collapsedHeight =
    rowCount * ((LABEL_EM + GAP_EM) * em + CARD_ASPECT_RATIO * cardWidth) - GAP_EM * em;
  /** The card offset that gives `targetHeight`, excluding the first row's labels. */
  const computeOffset = (/** @type {number} */ targetHeight) =>
    (targetHeight + LABEL_EM * em - collapsedHeight) / rowCount / (maxPileSize - 1);
  const isCompact = cardWidth < COMPACT_CARD_PX;
  const legibleOffset = cardWidth * (isCompact ? MIN_COMPACT_OFFSET : MIN_OFFSET);
  const minOffset = Math.max(legibleOffset, minCardOffset, computeOffset(minPilesHeight));
  const fillOffset =
    candidate.isFullDeal && !candidate.isReading
      ? computeOffset(CARDS_HEIGHT_RATIO * candidate.windowHeight - reserveHeight)
      : 0;
  const maxOffset = Math.max(
    minOffset,
    PREFERRED_OFFSET * cardWidth,
    Math.min(fillOffset, cardWidth),
  );
  const availableHeight = candidate.height - topInset;
  const cardOffset = Math.min(maxOffset, computeOffset(availableHeight - LABEL_EM * em));
  if (cardOffset < minOffset || pitch < MIN_PITCH * cardWidth) return null;

  const width = cardWidth + pitch * (columns - 1);
  const height = collapsedHeight + rowCount * (maxPileSize - 1) * cardOffset;
  // Unused height goes to the coach first, and then below the piles.
  const freeHeight = availableHeight - height;
  const top =
    candidate.top +
    topInset +
    (topInset ? Math.min(freeHeight, freeHeight / 4 + 3 * em) : freeHeight * 0.4);
  const left = candidate.left + leftInset + (candidate.width - leftInset - width) / 2;
  const piles = Array.from({ length: pileCount }, (_, index) => ({
    left: Math.round(left + (index % columns) * pitch),
    top: Math.round(
      top + LABEL_EM * em + (Math.floor(index / columns) * (height + GAP_EM * em)) / rowCount,
    ),
  }));
  const pileArea = { left, top, width, height };
  return {
    cardWidth,
    isCompact,
    cardOffset,
    pitch,
    columns,
    piles,
    pileArea,
    isReserveVertical: false,
  };
}
