// Form that imports typed, pasted or uploaded game text, with backend validation.

/** @import { Rejection, TextRequest } from "../messages.js" */
/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement, setText } from "../dom.js";
import { formatMebibytes } from "../format.js";
import { guide, sendRequest } from "../request-queue.js";
import { createDiv, createField, createFilePicker, createForm, createNote } from "./components.js";
import { createRulesField } from "./rules-field.js";

// Debounce validation, so that a partly typed card is not reported as an error.
const VALIDATION_DEBOUNCE_MS = 500;
const PLACEHOLDER_TEXT = "For example:\nReserve: QS AS\nJD KD 8H 9C 9D\n3D AC 5S 2S AH\n…";
const FORMAT_HINT = "Put each pile on a line, with its uncovered card last.";
const REVIEW_CAUTION = "A review counts as help: if you then win that game, it earns one star.";
// Parser error messages quote these labels. See `_OPTION_LABELS` in api.py.
/** @type {[string, Pick<TextRequest, "rows" | "piles">][]} */
const LINE_FORMATS = [
  ["a pile", {}],
  ["a row across the table", { rows: true }],
  ["one of five piles", { piles: 5 }],
];

const DRAFT_STORAGE_KEY = "gaygordons import draft";
/**
 * Unsubmitted form state. It outlives the dialog, and in sessionStorage a reload or a tab discard.
 * @type {{text?: string, formatIndex?: number, rules?: Record<string, string>}}
 */
let draft = {};
try {
  draft = JSON.parse(sessionStorage.getItem(DRAFT_STORAGE_KEY) ?? "{}");
} catch {
  // Storage is blocked, so the draft starts empty.
}

/** @param {typeof draft} newDraft */
function saveDraft(newDraft) {
  draft = newDraft;
  try {
    sessionStorage.setItem(DRAFT_STORAGE_KEY, JSON.stringify(draft));
  } catch {
    // Storage is blocked or full, so the draft is kept in memory only.
  }
}

/** @param {ModalDialog} dialog */
export function createImportForm(dialog) {
  const statusElement = createElement("p", { id: "validation-status", role: "status" });
  statusElement.append(FORMAT_HINT);
  const textArea = createElement("textarea", {
    rows: 6,
    wrap: "off",
    placeholder: PLACEHOLDER_TEXT,
    spellcheck: false,
    autocapitalize: "off",
    autocorrect: "off",
    "aria-describedby": statusElement.id,
  });
  const formatOptions = LINE_FORMATS.map(([name]) => createElement("option", {}, name));
  const formatSelect = createElement("select", {}, ...formatOptions);
  const rules = createRulesField(draft.rules);
  let debounceTimer = 0;
  let latestValidationId = 0;

  /** @param {TextRequest["action"]} action */
  const buildRequest = (action) => ({
    action,
    text: textArea.value,
    rules: rules.getRulesText(),
    ...LINE_FORMATS[formatSelect.selectedIndex][1],
  });

  /**
   * @param {string} text
   * @param {number | null} [line] One-based line number to highlight.
   */
  function showStatus(text, isError = false, line = null) {
    highlightLine(textArea, line);
    setText(statusElement, text);
    statusElement.classList.toggle("error", isError);
    textArea.ariaInvalid = String(isError);
  }

  /** @param {Pick<Rejection, "text" | "line">} rejection */
  function showError({ text, line }) {
    dialog.setStatus("");
    showStatus(text, true, line);
    if (line) moveCaretToLine(textArea, line);
    statusElement.scrollIntoView({ block: "nearest" });
  }

  /** @param {Blob} text */
  function rejectIfTooLarge({ size }) {
    if (size <= guide.max_text_bytes) return false;
    const text = `That is over ${formatMebibytes(guide.max_text_bytes)}, too long to be game text.`;
    showError({ text, line: null });
    return true;
  }

  /** Invalidate scheduled and in-flight validations, and return a new validation ID. */
  function cancelValidation() {
    clearTimeout(debounceTimer);
    return ++latestValidationId;
  }

  /** If `isTyping`, a rejection is shown without error styling or caret movement. */
  async function validateText(isTyping = false) {
    const validationId = cancelValidation();
    if (!textArea.value.trim()) return showStatus(FORMAT_HINT);
    if (rejectIfTooLarge(new Blob([textArea.value]))) return;
    const { note, rejection } = await sendRequest(buildRequest("check_text"));
    if (validationId !== latestValidationId) return;
    if (rejection && !isTyping) showError(rejection);
    else showStatus(note ?? rejection?.text ?? FORMAT_HINT, false, rejection?.line);
  }

  function handleInput() {
    saveDraft({ ...draft, text: textArea.value });
    highlightLine(textArea, null);
    cancelValidation();
    debounceTimer = setTimeout(validateText, VALIDATION_DEBOUNCE_MS, true);
  }

  /** @param {File} file */
  function readFile(file) {
    cancelValidation();
    if (rejectIfTooLarge(file)) return;
    const reader = new FileReader();
    reader.addEventListener("error", () => showStatus("That file could not be read.", true));
    reader.addEventListener("load", () => {
      textArea.value = String(reader.result);
      saveDraft({ ...draft, text: textArea.value });
      if (textArea.value.trim()) validateText();
      else showStatus("That file is empty.", true);
    });
    // Unlike `file.text()`, readAsText() detects UTF-16 from a byte-order mark.
    reader.readAsText(file);
  }

  /** @param {TextRequest["action"]} action */
  async function submitText(action) {
    cancelValidation();
    if (rejectIfTooLarge(new Blob([textArea.value]))) return;
    const response = await dialog.submitCommand(buildRequest(action));
    if (response?.rejection) showError(response.rejection);
    else if (response?.view) saveDraft({});
  }

  textArea.value = draft.text ?? "";
  formatSelect.selectedIndex = draft.formatIndex ?? 0;
  if (draft.text) handleInput();
  const form = createForm(
    (name) => submitText(name === "review" ? "review_text" : "open_text"),
    createField("Paste a link or a game, or type its cards", textArea),
    statusElement,
    createDiv(
      "row",
      createElement("button", { class: "primary" }, "Play it"),
      createElement("button", { name: "review" }, "Review it"),
      ...createFilePicker("File…", readFile),
    ),
    createNote(REVIEW_CAUTION),
    createField("Each line is", formatSelect),
    rules.element,
  );
  textArea.addEventListener("input", handleInput);
  for (const control of [formatSelect, rules.element]) {
    control.addEventListener("change", () => {
      saveDraft({ ...draft, formatIndex: formatSelect.selectedIndex, rules: rules.getOptions() });
      validateText(true);
    });
  }
  return form;
}

/**
 * Return the character offset and the zero-based text area row at which a line starts.
 * @param {HTMLTextAreaElement} textArea
 * @param {number} lineNumber One-based; line separators match the Python parser's.
 */
function locateLineStart(textArea, lineNumber) {
  const precedingLines = textArea.value
    .split(/[\n\v\f\u0085\u2028\u2029]/)
    .slice(0, lineNumber - 1);
  const caret = precedingLines.reduce((length, line) => length + line.length + 1, 0);
  return { caret, row: textArea.value.slice(0, caret).split("\n").length - 1 };
}

/**
 * Highlight line `lineNumber`, or clear the highlight if it is null.
 * @param {HTMLTextAreaElement} textArea
 * @param {number | null} lineNumber
 */
function highlightLine(textArea, lineNumber) {
  textArea.classList.toggle("line-highlighted", Boolean(lineNumber));
  if (lineNumber)
    textArea.style.setProperty("--row", String(locateLineStart(textArea, lineNumber).row));
}

/**
 * @param {HTMLTextAreaElement} textArea
 * @param {number} lineNumber
 */
function moveCaretToLine(textArea, lineNumber) {
  const { caret, row } = locateLineStart(textArea, lineNumber);
  textArea.focus();
  textArea.setSelectionRange(caret, caret);
  // setSelectionRange() does not scroll the caret into view.
  textArea.scrollTop = (row - 1) * Number.parseFloat(getComputedStyle(textArea).lineHeight);
}
