// Modal dialog with a heading, a close button, a status line and backend request methods.

/** @import { ApiResponse, Dialog, Request } from "../messages.js" */
/** @import { OptionalChild } from "./components.js" */

import { createElement, setText } from "../dom.js";
import { announceText } from "../panel/coach.js";
import { connectionError, events, sendRequest } from "../request-queue.js";
import { focusTable } from "../table/table.js";
import { createButton, createDiv, filterChildren } from "./components.js";

/** @typedef {Dialog | "menu" | "backup" | "open" | "settings" | "share"} DialogName */

// Delay before the busy message, so that it does not flash for a fast response.
const BUSY_MESSAGE_DELAY_MS = 300;
// Time for a screen reader to process the focus change after a dialog closes.
const ANNOUNCE_DELAY_MS = 100;

/** @type {ModalDialog | null} */
let currentDialog = null;
let previousConnectionError = connectionError;

events.addEventListener("change", () => {
  const staleError = previousConnectionError;
  previousConnectionError = connectionError;
  if (staleError && staleError !== connectionError)
    currentDialog?.replaceConnectionError(staleError);
});

/** Instances are never reused, so a late response to a closed dialog has no visible effect. */
export class ModalDialog {
  #body = createDiv("dialog-content");
  #statusLine = createElement("p", { class: "status-line", role: "status" });
  #footer = createDiv("footer", this.#statusLine);
  #dialog;
  #isCommandPending = false;
  /** Set while the content has failed to load. @type {(() => unknown) | null} */
  #retryLoad = null;

  /**
   * Open the dialog, closing the current one if any.
   * @param {string} name
   * @param {string} title
   */
  constructor(name, title) {
    currentDialog?.close();
    currentDialog = this;
    // Clear the live region, or a screen reader repeats it when the dialog closes.
    announceText("");
    const close = () => this.close();
    const closeButton = createButton("Close", close);
    const heading = createDiv("heading", createElement("h2", {}, title), closeButton);
    const attributes = { id: `${name}-dialog`, "aria-label": title, tabindex: -1, close };
    this.#dialog = createElement("dialog", attributes, heading, this.#body, this.#footer);
    addOutsideClickListener(this.#dialog, close);
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#dialog.focus();
  }

  close() {
    this.#dialog.close();
    this.#dialog.remove();
  }

  /** @param {OptionalChild[]} children */
  setContent(...children) {
    if (this.#body.contains(document.activeElement)) this.#dialog.focus({ preventScroll: true });
    this.#body.replaceChildren(...filterChildren(children));
  }

  /** Append `buttons` to the sticky footer. @param {Node} buttons */
  appendToFooter(buttons) {
    this.#footer.append(buttons);
  }

  /**
   * @param {string} text
   * @param {"plain" | "error"} tone
   */
  setStatus(text, tone = "plain") {
    setText(this.#statusLine, text);
    this.#statusLine.dataset.tone = tone;
  }

  /**
   * Await `promise`, showing `busyMessage` after BUSY_MESSAGE_DELAY_MS.
   * @template Result
   * @param {Promise<Result>} promise
   */
  async awaitWithStatus(promise, busyMessage = "Working…") {
    this.setStatus("");
    const busyTimer = setTimeout(() => this.setStatus(busyMessage), BUSY_MESSAGE_DELAY_MS);
    try {
      return await promise;
    } finally {
      clearTimeout(busyTimer);
      this.setStatus("");
    }
  }

  /**
   * Send `request`, and show any rejection in the status line.
   * @param {Request} request
   * @param {string} [busyMessage] Status text while the response is slow.
   */
  async sendRequest(request, busyMessage) {
    const response = await this.awaitWithStatus(sendRequest(request), busyMessage);
    if (response.rejection) this.setStatus(response.rejection.text, "error");
    return response;
  }

  /**
   * Request `action` and render `response[action]`. Resolve to true on success.
   * @template {"syllabus" | "record" | "sharing"} Action
   * @param {Action} action
   * @param {(content: NonNullable<ApiResponse[Action]>, response: ApiResponse) => OptionalChild[]} buildContent
   */
  async loadContent(action, buildContent) {
    this.#retryLoad = null;
    const response = await this.sendRequest({ action });
    const content = response[action];
    if (content) this.setContent(...buildContent(content, response));
    else {
      this.#retryLoad = () => this.loadContent(action, buildContent);
      this.setContent(createButton("Try again", this.#retryLoad));
    }
    return Boolean(content);
  }

  /**
   * Show the current `connectionError` instead of `staleError`. If there is none, retry a failed load.
   * @param {string} staleError
   */
  replaceConnectionError(staleError) {
    for (const status of this.#dialog.querySelectorAll("[role=status]"))
      status.textContent = status.textContent.replace(staleError, connectionError);
    if (!connectionError && this.#dialog.open) this.#retryLoad?.();
  }

  /**
   * Send `request` and close on success. On rejection, stay open and show the reason.
   * @param {Request} request
   * @returns {Promise<ApiResponse | null>} Null if an earlier command is still pending.
   */
  async submitCommand(request) {
    if (this.#isCommandPending) return null;
    this.#isCommandPending = true;
    const response = await this.sendRequest(request);
    this.#isCommandPending = false;
    if (response.view && !response.rejection && this.#dialog.open) {
      this.close();
      focusTable();
      // Announcements are suppressed while a dialog is open, so repeat this one.
      announceText(response.view.announcement, ANNOUNCE_DELAY_MS);
    }
    return response;
  }
}

/**
 * Require pointerdown outside `dialog` too, because a text selection drag can end outside it.
 * @param {HTMLDialogElement} dialog
 * @param {() => void} listener
 */
function addOutsideClickListener(dialog, listener) {
  /** @param {MouseEvent} event */
  const isOutside = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  let hasStartedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    hasStartedOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => hasStartedOutside && isOutside(event) && listener());
}
