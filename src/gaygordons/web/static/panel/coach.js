// Renders the coach panel's messages. The view alone determines which are shown.

import { createElement, getElement, setText } from "../dom.js";
import { connectionError, isResponseSlow, view } from "../request-queue.js";

const SLOW_RESPONSE_MESSAGE =
  "The game is slow to answer. What you do now is waiting, and is not yet saved.";
const RECONNECTED_MESSAGE = "The game is answering again.";
// Retain recent announcements, because a slow screen reader skips removed nodes.
const MAX_ANNOUNCEMENTS = 6;
// Delay before the spinner, so that it does not flash for a fast response.
const SPINNER_DELAY_MS = 150;
const FONT_SCALES = [1, 0.93, 0.87, 0.8];

const messagesElement = getElement("messages");
let currentWarning = "";
let announceTimer = 0;
let spinnerTimer = 0;
let lastFittedContent = "";

/**
 * Append `text` to the page's only live region. Empty `text` clears the region.
 * @param {string} text
 * @param {number} delayMs A later call cancels a delayed announcement.
 */
export function announceText(text, delayMs = 0) {
  clearTimeout(announceTimer);
  announceTimer = delayMs && setTimeout(announceText, delayMs, text);
  // Text added while a dialog is open would be read, stale, only after it closes.
  if (delayMs || document.querySelector("dialog[open]")) return;
  const region = getElement("live-region");
  // Append a new element, so that identical text is announced again.
  region.append(createElement("p", {}, text));
  while (region.children.length > (text ? MAX_ANNOUNCEMENTS : 0))
    region.firstElementChild?.remove();
}

export function renderWarning() {
  const nextWarning = connectionError || (isResponseSlow ? SLOW_RESPONSE_MESSAGE : "");
  if (nextWarning !== currentWarning) announceText(nextWarning || RECONNECTED_MESSAGE);
  currentWarning = nextWarning;
  setText(getElement("notice"), [currentWarning, view?.notice].filter(Boolean).join(" "));
}

export function renderMessages() {
  const { headline, message, tone, status, result } = view;
  // The application name is shown in the header, which is otherwise hidden on a phone.
  const isAppName = headline === document.querySelector("h1")?.textContent;
  document.body.classList.toggle("shows-app-name", isAppName);
  setText(getElement("headline"), isAppName ? "" : headline);
  setText(getElement("feedback"), message.short);
  messagesElement.dataset.tone = tone;
  setText(getElement("beginner-prompt"), view.primer && getBeginnerPrompt());

  getElement("coach").classList.toggle("result", result !== null);
  for (const field of /** @type {const} */ (["time", "fact", "goal"])) {
    setText(getElement(field), result?.[field]);
  }
  const stars = result?.stars ?? 0;
  setText(getElement("stars"), result && "★".repeat(stars).padEnd(3, "☆"));
  Object.assign(getElement("stars"), { hidden: !result, ariaLabel: `${stars} of 3 stars` });

  setText(getElement("status"), status?.text);
  getElement("status").classList.toggle("lost", status?.winnable === false);
  // Reserve the status line while a solver result is pending, to avoid a layout shift.
  getElement("status").hidden = !status && !(view.settings.live_status && view.mode === "game");

  renderSpinner(view.is_busy && !connectionError);
  fitMessagesIfChanged();
}

/** Skip unchanged content, because fitMessages() resets the scroll position. */
function fitMessagesIfChanged() {
  const contentKey = `${getElement("coach").textContent} ${messagesElement.querySelectorAll("[hidden]").length}`;
  if (contentKey !== lastFittedContent) fitMessages();
  lastFittedContent = contentKey;
}

/** Return a new player's next instruction. `primer` describes the pair to select. */
function getBeginnerPrompt() {
  const { selected_card, table, primer } = view;
  const pressVerb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  if (!selected_card) return `${pressVerb} ${primer}.`;
  return table.partners[selected_card].some((card) => table.exposed.includes(card))
    ? `${pressVerb} its uncovered partner, in gold.`
    : "Its partners are all covered. Try another card.";
}

/** @param {boolean} isBusy */
function renderSpinner(isBusy) {
  if (isBusy) {
    spinnerTimer ||= setTimeout(() => {
      getElement("spinner").hidden = false;
    }, SPINNER_DELAY_MS);
  } else {
    clearTimeout(spinnerTimer);
    spinnerTimer = 0;
    getElement("spinner").hidden = true;
  }
}

/** Resolve overflow by reducing the font size, then expanding over the header, then scrolling. */
function fitMessages() {
  const isOverflowing = () => messagesElement.scrollHeight > messagesElement.clientHeight;
  /** @param {number} scale */
  const tryFontScale = (scale) => {
    messagesElement.style.setProperty("--scale", String(scale));
    if (isOverflowing()) messagesElement.classList.add("dense");
    return !isOverflowing();
  };
  for (const isExpanded of [false, true]) {
    getElement("coach").classList.toggle("expanded", isExpanded);
    messagesElement.classList.remove("dense");
    if (FONT_SCALES.some(tryFontScale)) break;
  }
  // A scrollable region must be keyboard-focusable.
  messagesElement.tabIndex = isOverflowing() ? 0 : -1;
  messagesElement.scrollTop = 0;
}

const resizeObserver = new ResizeObserver(fitMessages);
resizeObserver.observe(getElement("coach"));
resizeObserver.observe(messagesElement);
new MutationObserver(fitMessagesIfChanged).observe(messagesElement, {
  subtree: true,
  attributeFilter: ["hidden"],
});
