// Export through a file download, the clipboard or the Web Share API.

/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement } from "../dom.js";
import { createButton } from "./components.js";

// Revocation is delayed because Safari prompts the user before it downloads.
const OBJECT_URL_LIFETIME_MS = 60_000;

/**
 * @param {Blob} file
 * @param {string} name
 */
export function downloadFile(file, name) {
  const href = URL.createObjectURL(file);
  createElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}

/**
 * @param {ModalDialog} dialog
 * @param {string} label
 * @param {() => string} getText
 */
export function createCopyButton(dialog, label, getText) {
  const button = createButton(label, () => {
    // `navigator.clipboard` requires HTTPS, which a LAN connection lacks.
    const attributes = { class: "visually-hidden", readonly: true };
    const textArea = createElement("textarea", attributes, getText());
    button.after(textArea);
    textArea.select();
    const isCopied = document.execCommand("copy");
    textArea.remove();
    button.focus();
    if (isCopied) dialog.setStatus("Copied.");
    else
      dialog.setStatus("The browser would not copy it. Select it, and copy it yourself.", "error");
  });
  return button;
}

/**
 * Return null if the Web Share API is unavailable.
 * @param {ModalDialog} dialog
 * @param {() => ShareData} getShareData
 */
export function createShareButton(dialog, getShareData) {
  if (!navigator.share) return null;
  async function openShareSheet() {
    try {
      await navigator.share(getShareData());
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      // AbortError: the user cancelled. InvalidStateError: a share is already in progress.
      if (error.name === "AbortError" || error.name === "InvalidStateError") return;
      dialog.setStatus("The browser would not share it. Copy it instead.", "error");
    }
  }
  return createButton("Share…", openShareSheet, { class: "primary" });
}
