// SVG portraits for the twelve court cards, in a card's coordinates of 100 by 140 units.

/** @import { Card } from "../messages.js" */

const [GOLD, PURPLE, NAVY, GREEN, WHITE] = ["#e9b530", "#8d4fa8", "#22396f", "#1f6b4c", "#fffdf6"];
const [FAIR, RUDDY, TAN, BROWN] = ["#f8dcc0", "#f3bd9c", "#d9a273", "#a26a43"];
const [AUBURN, GINGER, BLOND, GREY, BLACK] = [
  "#a9552a",
  "#e07b2a",
  "#f5d56e",
  "#c9ccd2",
  "#2e2622",
];
const RED = "#b8202a";

/** @type {(fill: string, outline: string) => string} */
const buildPath = (fill, pathData) => `<path fill="${fill}" d="${pathData}"/>`;
/** @type {(fill: string, x: number, y: number, radius: number) => string} */
const buildCircle = (fill, x, y, radius) =>
  `<circle fill="${fill}" cx="${x}" cy="${y}" r="${radius}"/>`;

const SPECTACLES = buildCircle("none", 43.5, 75, 5) + buildCircle("none", 56.5, 75, 5);
const MOUSTACHE = "M50 82q-8-2-11 3q-4 1-6-3q1 12 17 4q16 8 17-4q-2 4-6 3q-3-5-11-3z";
const SHORT_HAIR = "M33 65h34l-1 15H34z";

/**
 * By card: the skin colour, the layer behind the face, the layer in front of it, and the hat.
 * @type {Record<Card, string[]>}
 */
const PORTRAIT_LAYERS = {
  KH: [
    FAIR,
    buildPath(WHITE, "M34 66q-7 13-2 23h36q5-10-2-23z"),
    buildPath(WHITE, "M36 81q5 6 14 3q9 3 14-3q3 21-14 35q-17-14-14-35zM46 90q4 3 8 0"),
    buildPath(GOLD, "M33 67l-4-23l12 10l9-16l9 16l12-10l-4 23z") + buildCircle(RED, 50, 59, 3.4),
  ],
  KD: [
    RUDDY,
    buildPath(GINGER, "M34 65q-12 18 1 28h30q13-10 1-28z"),
    buildPath(GINGER, MOUSTACHE),
    buildPath(RED, "M34 62C20 42 42 42 50 46c8-4 30-4 16 16z") +
      buildPath(GOLD, "M33 67v-8h14V37h6v22h14v8z"),
  ],
  KS: [
    BROWN,
    buildPath(GREY, "M81 132V62l4-10l4 10v70z") + buildPath(GOLD, "M76 112h18v5H76z"),
    buildPath(BLACK, "M36 76q2 9 14 7q12 2 14-7c4 32-32 32-28 0z") +
      buildPath(WHITE, "M44 87q6 7 12 0z"),
    buildPath(GOLD, "M34 67l-5-24l9 11l2-14l6 13l4-16l4 16l6-13l2 14l9-11l-5 24z"),
  ],
  KC: [
    TAN,
    buildPath(GREY, SHORT_HAIR),
    buildPath(GREY, "M44 91q6 2 12 0l-6 16z") + SPECTACLES,
    buildPath(GOLD, "M34 67l-3-21h9v8h5v-9h10v9h5v-8h9l-3 21z") + buildCircle(GREEN, 50, 60, 3.4),
  ],
  QH: [
    FAIR,
    buildPath(AUBURN, "M50 60c-22 0-19 22-25 44q13 6 18-10h14q5 16 18 10c-6-22-3-44-25-44z"),
    buildPath(AUBURN, "M35 76q10-3 15-11q5 8 15 11V63H35z"),
    buildPath(PURPLE, "M36 66q-5-7-5-14q8 1 11 6q1-10 8-15q7 5 8 15q3-5 11-6q0 7-5 14q-14-5-28 0z"),
  ],
  QD: [
    FAIR,
    "",
    [110, 102, 94, 86]
      .map((y) => buildCircle(BLOND, 33, y, 5) + buildCircle(BLOND, 67, y, 5))
      .join("") + buildPath(BLOND, "M31 83c-6-33 44-33 38 0l-6-4l-2-9H39l-2 9z"),
    buildPath(PURPLE, "M35 64l-2-13l10 4l7-13l7 13l10-4l-2 13q-15-5-30 0z") +
      buildCircle(WHITE, 50, 42, 3),
  ],
  QS: [
    RUDDY,
    buildCircle(GREY, 32, 78, 8) +
      buildCircle(GREY, 68, 78, 8) +
      buildPath(WHITE, "M26 92l24-4l24 4l-12 12H38z"),
    buildPath(GREY, "M33 77c-4-27 38-27 34 0q-5-9-17-11q-12 2-17 11z") + SPECTACLES,
    buildPath(PURPLE, "M37 62l-7-14q20-14 40 0l-7 14q-13-5-26 0z") +
      buildCircle(WHITE, 50, 51, 3.4),
  ],
  QC: [
    BROWN,
    buildPath(BLACK, "M38 92c-14 2-19-12-14-18c-5-10 4-20 12-18h28c8-2 17 8 12 18c5 6 0 20-14 18z"),
    buildCircle(GOLD, 35, 86, 3.6) + buildCircle(GOLD, 65, 86, 3.6),
    buildPath(PURPLE, "M35 67l-3-19q11 10 18-6q7 16 18 6l-3 19q-15-4-30 0z") +
      buildCircle(GOLD, 50, 57, 3),
  ],
  JH: [
    FAIR,
    buildPath(AUBURN, SHORT_HAIR),
    "",
    buildPath(WHITE, "M62 60q-1-14 11-20q2 13-8 22z") +
      buildPath(NAVY, "M35 66C18 58 34 49 50 50s26 10 15 16z") +
      buildPath(RED, "M35 63h30v5H35z"),
  ],
  JD: [
    TAN,
    buildPath(BLACK, `${SHORT_HAIR}M66 66l12 24l-6 1z`),
    buildPath(BLACK, "M41 85q9-6 18 0q-9-2-18 0z"),
    buildPath(NAVY, "M33 68l3-17q16-7 28 3l4 14z") +
      buildPath(WHITE, "M34 62h32l2 6H33z") +
      buildCircle(RED, 50, 47, 4),
  ],
  JS: [
    RUDDY,
    buildPath(AUBURN, "M68 112l8-56h4l-6 56zM74 114l13-42l4 1l-11 43z") +
      buildCircle(WHITE, 78, 55, 3.4) +
      buildCircle(WHITE, 89, 72, 3.4),
    buildPath(BLOND, "M36 67h28v5l-8-2l-6 3l-6-3l-8 2z"),
    buildPath(BLACK, "M34 68C22 28 78 28 66 68z") + buildPath(RED, "M36 64q-11-12-6-26q10 8 9 26z"),
  ],
  JC: [
    FAIR,
    [70, 78].map((y) => buildCircle(GINGER, 34, y, 5.5) + buildCircle(GINGER, 66, y, 5.5)).join(""),
    buildPath(WHITE, "M44 86h12q-6 9-12 0zM40 81h.1M42 83h.1M60 81h.1M58 83h.1"),
    buildPath(GREEN, "M35 68C8 58 36 48 50 49c14-1 42 9 15 19z") + buildCircle(GOLD, 50, 46, 5),
  ],
};

const TARTAN_SASH = `${buildPath(GREEN, "M60 100l14 6l-26 26H27z")}
  <path stroke="${GOLD}" d="M67 103l-29 29M52 108l11 9M43 117l11 9"/>`;
/**
 * By rank: the background colour, and the clothing drawn over the robe.
 * @type {Record<string, string[]>}
 */
const RANK_STYLES = {
  K: ["#f3dd9c", buildPath(WHITE, "M31 103l10-4l9 16l9-16l10 4l-12 29H43z")],
  Q: ["#e5d3ec", TARTAN_SASH + buildCircle(GOLD, 66, 106, 4)],
  J: ["#c9e0d4", TARTAN_SASH + buildPath(WHITE, "M41 95h18l2 5l-11 8l-11-8z")],
};

/**
 * The hat is repeated beside the corner index, where it is visible on a buried card.
 * @param {Card} card
 */
export function buildPortraitMarkup(card) {
  const [skinColour, backLayer, frontLayer, hat] = PORTRAIT_LAYERS[card];
  const [backgroundColour, clothing] = RANK_STYLES[card[0]];
  return `<g class="court body" transform="translate(3 9) scale(.94)">
    <rect fill="${backgroundColour}" stroke="none" x="5" y="33" width="90" height="99" rx="4"/>
    <path class="robe" d="M16 132c0-22 12-31 34-33c22 2 34 11 34 33z"/>${backLayer}
    ${buildPath(skinColour, "M44 90h12v10q-6 9-12 0z")}${clothing}${buildPath(skinColour, "M36 65h28v15c0 19-28 19-28 0z")}
    <path fill="none" stroke-width="1.6" d="M43.5 74v2M56.5 74v2M50 77l-1.5 5h2.5M45 87q5 3 10 0"/>
    ${frontLayer}${hat}</g><g class="court emblem" transform="translate(55 -8) scale(.5)">${hat}</g>`;
}
