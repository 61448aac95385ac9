// Dialogs that import a game, or share it as a URL, game text or a daily result.

/** @import { Sharing } from "../messages.js" */
/** @import { DialogName, ModalDialog } from "./modal-dialog.js" */

import { createElement } from "../dom.js";
import { getBaseUrl } from "../transport.js";
import {
  createButton,
  createDetails,
  createDiv,
  createField,
  createNote,
  createParagraph,
  createSection,
  createToggle,
} from "./components.js";
import { createCopyButton, createShareButton, downloadFile } from "./export-controls.js";
import { createImportForm } from "./import-form.js";

/** @param {string} query */
const buildShareUrl = (query) => `${getBaseUrl()}?${query}`;

/** @param {ModalDialog} dialog */
export const renderImportDialog = (dialog) => dialog.setContent(createImportForm(dialog));

/**
 * @param {ModalDialog} dialog
 * @param {(name: DialogName) => void} openDialog Replaces this dialog.
 */
export function renderShareDialog(dialog, openDialog) {
  dialog.loadContent("sharing", (sharing) => [
    sharing.result !== null && createButton("Share your result", () => openDialog("result")),
    createSection(
      sharing.title,
      ...createLinkControls(dialog, sharing),
      createTextControls(dialog, sharing),
    ),
  ]);
}

/** @param {ModalDialog} dialog */
export function renderResultDialog(dialog) {
  dialog.loadContent("sharing", ({ result, legend, url_query }) => {
    if (!result) return [createNote("Win a daily deal, and its result will be here to share.")];
    const lines = [...result.split("\n"), buildShareUrl(url_query)];
    const text = lines.join("\n");
    const shareButton = createShareButton(dialog, () => ({ text }));
    const copyButton = createCopyButton(dialog, "Copy", () => text);
    copyButton.classList.toggle("primary", !shareButton);
    return [
      createDiv("result-summary", ...lines.map((line) => createParagraph(line))),
      createNote(`Each mark is a fifth of your game:\n${legend}`),
      createDiv("button-grid", shareButton, copyButton),
    ];
  });
}

/**
 * @param {ModalDialog} dialog
 * @param {Sharing} sharing
 */
function createLinkControls(dialog, { title, url_query, url_query_with_moves }) {
  const readOnlyField = createElement("input", { readonly: true, value: buildShareUrl(url_query) });
  const movesCheckbox = createElement("input", { type: "checkbox" });
  movesCheckbox.addEventListener("change", () => {
    const query = (movesCheckbox.checked && url_query_with_moves) || url_query;
    readOnlyField.value = buildShareUrl(query);
    dialog.setStatus("");
  });
  const isLocal = ["127.0.0.1", "localhost"].includes(new URL(getBaseUrl()).hostname);
  const getShareData = () => ({ title: `Gay Gordons: ${title}`, url: readOnlyField.value });
  const copyButton = createCopyButton(dialog, "Copy link", () => readOnlyField.value);
  return [
    createField("A link to these cards", readOnlyField),
    isLocal && createNote("It opens on a computer that is running the game."),
    url_query_with_moves !== null && createToggle("With the moves so far", movesCheckbox),
    createDiv("button-grid", createShareButton(dialog, getShareData), copyButton),
  ];
}

/**
 * @param {ModalDialog} dialog
 * @param {Sharing} sharing
 */
function createTextControls(dialog, { text, file_name }) {
  const attributes = { readonly: true, rows: 5, "aria-label": "Game text" };
  const copyButton = createCopyButton(dialog, "Copy text", () => text);
  const downloadButton = createButton("Download", () =>
    downloadFile(new Blob([text], { type: "text/plain" }), file_name),
  );
  const buttons = createDiv("button-grid", copyButton, downloadButton);
  return createDetails("As text", createElement("textarea", attributes, text), buttons);
}
