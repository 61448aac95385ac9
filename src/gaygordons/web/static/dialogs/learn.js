// Learn dialog: lessons, puzzles and the player's own mistakes.

/** @import { LessonSummary, Syllabus } from "../messages.js" */
/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement } from "../dom.js";
import { formatCount } from "../format.js";
import {
  createButton,
  createDiv,
  createForm,
  createNote,
  createParagraph,
  createSection,
} from "./components.js";

/** @param {ModalDialog} dialog */
export function renderLearnDialog(dialog) {
  dialog.loadContent("syllabus", (syllabus) => {
    const puzzles = createPuzzlesSection(dialog, syllabus);
    const mistakes = createMistakesSection(dialog, syllabus);
    const lessonButtons = syllabus.lessons.map((lesson) => createLessonButton(dialog, lesson));
    const lessons = createSection("Lessons", createDiv("divided-list", ...lessonButtons));
    return [createDiv("columns", lessons, createDiv("dialog-content", puzzles, mistakes))];
  });
}

/**
 * Lesson 0 (the basics) is displayed without a number.
 * @param {ModalDialog} dialog
 * @param {LessonSummary} lesson
 */
function createLessonButton(dialog, { number, title, solved }) {
  const solvedCount = solved.filter(Boolean).length;
  const isComplete = solvedCount === solved.length;
  const badgeText = isComplete ? "✓" : String(number || "♠");
  const badge = createElement("b", { class: isComplete ? "done" : "" }, badgeText);
  const progress = `${solvedCount} of ${solved.length}`;
  const progressElement = createElement("small", {}, solvedCount && !isComplete ? progress : "");
  // The spaces keep the visible text a substring of the accessible name (WCAG 2.5.3).
  const label = [badge, " ", createElement("span", {}, title), " ", progressElement];
  return createButton(label, () => dialog.submitCommand({ action: "lesson", number }), {
    class: "lesson",
    "aria-label": `${number ? `Lesson ${number}: ` : ""}${title}, ${progress} solved`,
  });
}

/**
 * @param {ModalDialog} dialog
 * @param {Syllabus} syllabus
 */
function createPuzzlesSection(dialog, { puzzle_count, puzzles_solved, level }) {
  const numberInput = createElement("input", {
    inputmode: "numeric",
    required: true,
    placeholder: `Or choose from 1 to ${puzzle_count}`,
    "aria-label": "Puzzle number",
  });
  const openNumberedPuzzle = () =>
    dialog.submitCommand({ action: "puzzle", number: numberInput.value });
  const openNextPuzzle = () => dialog.submitCommand({ action: "puzzle" });
  const summary = puzzles_solved ? `${puzzles_solved} solved. ` : "Find a pair that still wins. ";
  const numberField = createDiv("input-group", numberInput, createElement("button", {}, "Go"));
  const nextButton = createButton("Next puzzle", openNextPuzzle, { class: "primary" });
  return createSection(
    "Puzzles",
    // One row, so that the next section's heading is in view on a phone.
    createDiv("input-group", createParagraph(summary, level), nextButton),
    createForm(openNumberedPuzzle, numberField),
  );
}

/**
 * @param {ModalDialog} dialog
 * @param {Syllabus} syllabus
 */
function createMistakesSection(dialog, { mistake_count, mistakes_notice, weakness }) {
  const solveButton = createButton("Solve", () => dialog.submitCommand({ action: "open_mistake" }));
  const summary = `${formatCount(mistake_count, "losing move")} from your games, to try again.`;
  const openThemedPuzzle = () => dialog.submitCommand({ action: "puzzle", theme: weakness?.trap });
  const practiseButton = createButton("Practise", openThemedPuzzle);
  return createSection(
    "Your own mistakes",
    mistake_count > 0 && createDiv("input-group", createParagraph(summary), solveButton),
    mistakes_notice && createNote(mistakes_notice),
    weakness && createDiv("input-group", createParagraph(weakness.text), practiseButton),
  );
}
