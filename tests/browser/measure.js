// Returns layout measurements of the table. test_layout.py evaluates it in the page.
() => {
  const queryAll = (selector) => [...document.querySelectorAll(selector)];
  const getBox = (element) => element.getBoundingClientRect();
  const hasOverlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const cards = queryAll("[data-card]");
  const boxes = cards.map(getBox);
  const piles = queryAll(".card-stack:not(.reserve, [hidden])").map(getBox);
  const [messages, page] = [document.querySelector("#messages"), document.documentElement];
  // The bounding box of a rank's glyphs is smaller than that of its text element.
  const canvasContext = new OffscreenCanvas(1, 1).getContext("2d");
  const getRankBounds = (card) => {
    const rank = card.querySelector(".rank");
    const { font, letterSpacing } = getComputedStyle(rank);
    Object.assign(canvasContext, { font, letterSpacing, textAlign: "center" });
    const metrics = canvasContext.measureText(rank.textContent);
    const { a: scaleX, d: scaleY, e, f } = rank.getScreenCTM();
    const [x, y] = [rank.x, rank.y].map((coordinate) => coordinate.baseVal[0].value);
    return {
      left: e + scaleX * (x - metrics.actualBoundingBoxLeft),
      right: e + scaleX * (x + metrics.actualBoundingBoxRight),
      top: f + scaleY * (y - metrics.actualBoundingBoxAscent),
      bottom: f + scaleY * (y + metrics.actualBoundingBoxDescent),
    };
  };
  const getFontSize = (rank) =>
    Number.parseFloat(getComputedStyle(rank).fontSize) * rank.getScreenCTM().d;
  const isReadable = (card) =>
    [getRankBounds(card), getBox(card.querySelector(".pip"))].every(
      ({ left, right, top, bottom }) => {
        return [
          [left + 1, top + 1],
          [right - 1, bottom - 1],
        ].every(([x, y]) => document.elementFromPoint(x, y)?.closest("[data-card]") === card);
      },
    );
  // The highlight ring is drawn inside the card's edge.
  const isRankUnderRing = (card) => {
    const ring = Number.parseFloat(getComputedStyle(card, "::before").borderTopWidth);
    const [outer, rank] = [getBox(card), getRankBounds(card)];
    return rank.left - outer.left <= ring || rank.top - outer.top <= ring;
  };
  // A pencil mark must be on the visible part of its card, and not overlap the rank or suit.
  const isPencilMisplaced = (pencil) => {
    const [card, box] = [pencil.parentElement, getBox(pencil)];
    const cornerElement = document.elementFromPoint(box.right - 1, box.bottom - 1);
    const index = [getRankBounds(card), getBox(card.querySelector(".pip"))];
    const hasOverflow = pencil.scrollWidth > pencil.clientWidth;
    return hasOverflow || cornerElement !== card || index.some((part) => hasOverlap(part, box));
  };
  // The rendered text of each visible control.
  const labels = queryAll("#clock, #score, :is(#toolbar, #page-buttons, #action-buttons) button")
    .filter((element) => element.checkVisibility({ visibilityProperty: true }))
    .map((element) => {
      const range = new Range();
      range.selectNodeContents(element.lastChild ?? element);
      return { text: element.textContent, box: getBox(range) };
    });
  const overlappingLabels = labels
    .filter((label) => labels.some((other) => other !== label && hasOverlap(label.box, other.box)))
    .map(({ text }) => text);
  const title = document.querySelector("#title-text");
  const [left, right] = [piles[0].left, page.clientWidth - piles.at(-1).right];
  const getExtent = (from, to, rectangles = boxes) =>
    Math.max(...rectangles.map((b) => b[to])) - Math.min(...rectangles.map((b) => b[from]));
  const pileCards = queryAll(".card-stack:not(.reserve) .card");
  const cardOffsets = pileCards
    .filter((card) => card.nextSibling)
    .map((card) => getBox(card.nextSibling).top - getBox(card).top);
  const table = getBox(document.querySelector("#table"));
  const isInViewport = ({ left, right, top, bottom }) =>
    left > -1 && right < innerWidth + 1 && top > -1 && bottom < innerHeight + 1;
  return {
    unreadableCards: cards
      .filter((card) => !isReadable(card) || isRankUnderRing(card))
      .map((c) => c.dataset.card),
    misplacedPencils: queryAll(".pencil")
      .filter(isPencilMisplaced)
      .map((pencil) => pencil.parentElement.dataset.card),
    isTitleClipped:
      title.scrollWidth > title.clientWidth || title.scrollHeight > title.clientHeight + 1,
    margin: Math.min(...boxes.flatMap((b) => [b.left, page.clientWidth - b.right])),
    isCardUnderCoach: boxes.some((box) =>
      hasOverlap(box, getBox(document.querySelector("#coach"))),
    ),
    hasPageOverflow: page.scrollWidth > page.clientWidth || page.scrollHeight > innerHeight,
    isTextClipped: messages.scrollHeight > messages.clientHeight,
    widthFraction: getExtent("left", "right") / innerWidth,
    heightFraction: getExtent("top", "bottom") / innerHeight,
    pileHeightFraction: getExtent("top", "bottom", pileCards.map(getBox)) / innerHeight,
    minCardOffset: Math.min(...cardOffsets),
    isCardClipped: boxes.some((box) => box.top < table.top || box.bottom > table.bottom),
    clippedButtons: queryAll("body > :not(dialog) button")
      .filter((button) => button.checkVisibility({ visibilityProperty: true }))
      .filter(
        (button) => !isInViewport(getBox(button)) || button.scrollWidth > button.clientWidth + 1,
      )
      .map((button) => button.textContent),
    overlappingLabels,
    cardBoxes: Object.fromEntries(cards.map((card) => [card.dataset.card, getBox(card).toJSON()])),
    centreOffset: Math.abs(left - right),
    minRankSize: Math.min(...queryAll("[data-card] .rank").map(getFontSize)),
    rankBounds: cards.map(getRankBounds),
    cardWidth: boxes[0].width,
    rowCount: new Set(piles.map((pile) => pile.top)).size,
    stackPositions: queryAll(".card-stack").map((stack) => [getBox(stack).left, getBox(stack).top]),
    toolbarButtons: queryAll("#toolbar button")
      .filter((button) => button.offsetParent)
      .map((button) => [getBox(button).left, getBox(button).width]),
    minButtonHeight: Math.min(
      ...queryAll("button")
        .filter((button) => button.offsetParent)
        .map((button) => getBox(button).height),
    ),
  };
};
