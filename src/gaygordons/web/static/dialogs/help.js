// Help dialog: the current rules, the card markers and the keyboard shortcuts.

/** @import { Card, HowToPlay } from "../messages.js" */
/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement, hasPhysicalKeyboard } from "../dom.js";
import { capitalizeFirstLetter } from "../format.js";
import { guide, view } from "../request-queue.js";
import { createCardFace } from "../table/cards.js";
import { createDetails, createDiv, createParagraph, createSection } from "./components.js";

/** One example per pair type, legal under all rules. @type {Card[][]} */
const EXAMPLE_PAIRS = [
  ["4S", "7H"],
  ["KC", "QD"],
  ["JH", "JS"],
];

/** Spoken names of symbols that screen readers skip. @type {Record<string, string>} */
const SYMBOL_NAMES = {
  ".": "Full stop",
  ",": "Comma",
  "?": "Question mark",
  "/": "Slash",
  "=": "Equals",
  "[": "Left bracket",
  "]": "Right bracket",
};

/** @param {ModalDialog} dialog */
export function renderHelpDialog(dialog) {
  dialog.setContent(
    createDiv("columns", createRulesSection(view.help), createControlsSection()),
    createShortcutsSection(),
  );
}

/** @param {HowToPlay} help */
function createRulesSection({ aim, pairs, paragraphs }) {
  const pairItems = pairs.map((description, index) => {
    const cards = EXAMPLE_PAIRS[index].map((card) => createCardFace(card));
    const example = createElement("span", { class: "example", "aria-hidden": true }, ...cards);
    return createElement("li", {}, example, description);
  });
  return createSection(
    "The game",
    createParagraph(aim),
    createElement("ul", { class: "examples" }, ...pairItems),
    ...paragraphs.map((text) => createParagraph(text)),
  );
}

function createControlsSection() {
  const marks = [
    ["●", guide.marker_legend.partner],
    ["○", guide.marker_legend["buried partner"]],
    ["=", guide.marker_legend.rival],
  ];
  const pressVerb = hasPhysicalKeyboard() ? "Click" : "Tap";
  return createSection(
    "Taking cards",
    createParagraph(`${pressVerb} a card and then its partner, or drag one onto the other.`),
    createParagraph(`${pressVerb} any card, even a covered one, to see what could go with it:`),
    createGlossary("marks", "b", marks),
    createElement("h3", {}, "Planning in pencil"),
    createParagraph(
      `Press Plan. Then ${pressVerb.toLowerCase()} any card to cross it off, or to bring it back. Pair two pencils partners with the same letter. It costs no star.`,
    ),
  );
}

function createShortcutsSection() {
  const { help, table, settings } = view;
  const shortcuts = guide.key_bindings.filter(
    ({ action }) => !help.unavailable_actions.some((other) => other === action),
  );
  const letterShortcuts = [
    [table.piles.length === 5 ? "1 to 5" : "1 to 9, 0", "A pile's card"],
    ["Z, X", "The reserve"],
    ...shortcuts.map(({ key, name }) => [capitalizeFirstLetter(key), name]),
  ];
  const keys = [
    ["Arrows", "Go to a card"],
    ["Enter", "Take it"],
    ["Esc", "Put down, or back"],
    ["Ctrl+Z", "Undo"],
    ...(help.unavailable_actions.includes("redo") ? [] : [["Ctrl+Y", "Redo"]]),
    ...(settings.letter_keys ? letterShortcuts : []),
  ];
  const details = createDetails("Keys", createGlossary("keys", "kbd", keys));
  details.open = hasPhysicalKeyboard();
  return details;
}

/**
 * Use a <ul>, because Orca reads the terms and definitions of a <dl> without a pause.
 * @param {string} className
 * @param {"b" | "kbd"} tag
 * @param {string[][]} entries [term, meaning] pairs.
 */
function createGlossary(className, tag, entries) {
  /** @param {string} text */
  const createHiddenText = (text) => createElement("span", { class: "visually-hidden" }, text);
  const items = entries.map(([term, meaning]) => {
    const visibleTerm = createElement(tag, { "aria-hidden": true }, term);
    const spokenTerm = createHiddenText(`${SYMBOL_NAMES[term] ?? term}:`);
    const termElement = createElement("p", { class: "term" }, visibleTerm, spokenTerm);
    return createElement("li", {}, termElement, meaning, createHiddenText("."));
  });
  return createElement("ul", { class: `glossary ${className}` }, ...items);
}
