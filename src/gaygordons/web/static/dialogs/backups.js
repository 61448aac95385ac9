// Backup, restore and reset of the saved games. Destructive actions require confirmation.

/**
 * @import { ApiResponse, Copy } from "../messages.js"
 * @import { ModalDialog } from "./modal-dialog.js"
 */

import { createElement } from "../dom.js";
import { formatMebibytes } from "../format.js";
import { guide, refreshView } from "../request-queue.js";
import { BackendError, fetchBackup, restoreBackup } from "../transport.js";
import {
  createButton,
  createDiv,
  createFilePicker,
  createNote,
  createParagraph,
  createSection,
} from "./components.js";
import { downloadFile } from "./export-controls.js";

const BACKUP_DESCRIPTION =
  "A backup is one file with all your games. You can restore it on any device.";
const COPY_REASON_LABELS = {
  replaced: "Your games before a restore",
  unsaved: "Play that could not be saved",
  damaged: "A damaged file",
};

/**
 * Start the backup download immediately and show its status.
 * @param {ModalDialog} dialog
 */
export function renderBackupDialog(dialog) {
  dialog.setContent(createParagraph(BACKUP_DESCRIPTION));
  downloadBackup(dialog);
}

/**
 * @param {ModalDialog} dialog
 * @param {Copy[]} copies
 * @param {() => Promise<boolean>} reload Reloads the dialog content; resolves to true on success.
 */
export function createBackupSection(dialog, copies, reload) {
  const resetButton = createButton("Erase all games", confirmAndReset, { class: "danger" });
  const [restoreButton, fileInput] = createFilePicker("Restore…", confirmAndRestore);
  const backupButton = createButton("Back up", () => downloadBackup(dialog));
  const buttonRow = createDiv("row", backupButton, restoreButton, fileInput, resetButton);

  /** @param {File} file */
  async function confirmAndRestore(file) {
    if (file.size > guide.max_backup_bytes) {
      const maxSize = formatMebibytes(guide.max_backup_bytes);
      return dialog.setStatus(`That file is over ${maxSize}, too large to restore here.`, "error");
    }
    const prompt = `Replace all your games with those in “${file.name}”? A copy of yours is kept.`;
    if (!(await requestConfirmation(restoreButton, prompt, "Replace them"))) return;
    const response = await handleBackendError(dialog, restoreBackup(file));
    if (!response) return;
    // Restart the session, or it would report the restore as a change by another tab.
    if (!response.rejection) await dialog.sendRequest({ action: "start", url_query: "" });
    await showOutcome(response);
  }

  async function confirmAndReset() {
    const scope = copies.length ? "every past game, and the copies below" : "every past game";
    const prompt = `Erase ${scope}? This cannot be undone.`;
    if (!(await requestConfirmation(resetButton, prompt, "Erase them"))) return;
    await showOutcome(await dialog.sendRequest({ action: "reset" }));
  }

  /** @param {Copy} copy */
  function createCopyRow({ name, reason, made, size }) {
    const deleteButton = createButton("Delete", async () => {
      const prompt = "Delete the games in this copy? This cannot be undone.";
      if (!(await requestConfirmation(deleteButton, prompt, "Delete them"))) return;
      await showOutcome(await dialog.sendRequest({ action: "delete_copy", name }));
    });
    const timestamp = new Date(made * 1000).toLocaleString("en-GB", {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const description = `${COPY_REASON_LABELS[reason]}: ${timestamp}, ${Math.max(size / 1e6, 0.1).toFixed(1)} MB`;
    const downloadButton = createButton("Download", () => downloadBackup(dialog, name));
    const buttons = createDiv("row", downloadButton, deleteButton);
    const attributes = { class: "stack", role: "group", "aria-label": description };
    return createElement("div", attributes, createNote(description), buttons);
  }

  /**
   * Reload even after a rejection: a failed save can leave this tab's games modified.
   * @param {ApiResponse} response
   */
  async function showOutcome({ note, view, rejection }) {
    await dialog.sendRequest({ action: "get_view" });
    const isReloaded = await reload();
    if (rejection) dialog.setStatus(rejection.text, "error");
    else if (isReloaded) dialog.setStatus(note ?? view?.message.text ?? "");
  }

  /**
   * Replace the row of `triggerButton` with `prompt` until the user confirms or cancels.
   * @param {HTMLElement} triggerButton
   * @param {string} prompt
   * @param {string} confirmLabel
   * @returns {Promise<boolean>}
   */
  function requestConfirmation(triggerButton, prompt, confirmLabel) {
    const row = /** @type {HTMLElement} */ (triggerButton.parentElement);
    return new Promise((resolve) => {
      /** @param {boolean} isConfirmed */
      const settleConfirmation = (isConfirmed) => {
        confirmation.replaceWith(row);
        triggerButton.focus();
        resolve(isConfirmed);
      };
      const cancelButton = createButton("Keep them", () => settleConfirmation(false));
      const confirmButton = createButton(confirmLabel, () => settleConfirmation(true), {
        class: "danger",
      });
      const attributes = { class: "confirmation", role: "group", "aria-label": prompt };
      const buttons = createDiv("row", confirmButton, cancelButton);
      const confirmation = createElement("div", attributes, createParagraph(prompt), buttons);
      dialog.setStatus("");
      row.replaceWith(confirmation);
      cancelButton.focus();
    });
  }

  return createSection(
    "Keeping your games",
    createNote(BACKUP_DESCRIPTION),
    buttonRow,
    copies.length > 0 && createSection("Copies that were kept", ...copies.map(createCopyRow)),
  );
}

/**
 * @param {ModalDialog} dialog
 * @param {string} copyName Name of the database copy to download; empty for the current database.
 */
async function downloadBackup(dialog, copyName = "") {
  const file = await handleBackendError(dialog, fetchBackup(copyName));
  if (!file) return;
  const name = copyName || "gaygordons-backup.sqlite3";
  downloadFile(file, name);
  dialog.setStatus(`Downloading ${name}.`);
}

/**
 * Await `promise`. On a BackendError, show its message and resolve to null.
 * @template Result
 * @param {ModalDialog} dialog
 * @param {Promise<Result>} promise
 */
async function handleBackendError(dialog, promise) {
  try {
    return await dialog.awaitWithStatus(promise);
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    dialog.setStatus(error.message, "error");
    // File transfers bypass the request queue, which must detect the outage to report its end.
    refreshView();
    return null;
  }
}
