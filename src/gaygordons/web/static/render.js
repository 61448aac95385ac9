// Renders the view when it changes, and starts each event's sound, announcement and animation.

/** @import { ApiResponse } from "./messages.js" */

import { getElement, setText } from "./dom.js";
import { renderActionButtons, renderToolbar } from "./panel/buttons.js";
import { setClock } from "./panel/clock.js";
import { announceText, renderMessages, renderWarning } from "./panel/coach.js";
import "./panel/loading.js";
import { renderReview } from "./panel/review.js";
import { connectionError, events, isQueueIdle, view } from "./request-queue.js";
import { playSound } from "./sound.js";
import { startWinAnimation, stopWinAnimation } from "./table/animations.js";
import { focusTable, geometry, renderTable } from "./table/table.js";

// Screen readers ignore announcements made while the page loads.
const INTRO_ANNOUNCE_DELAY_MS = 1000;
let hasAnnouncedIntro = false;

events.addEventListener("change", () => {
  renderWarning();
  if (!view) return;
  const previousFocus = document.activeElement;
  renderHeader();
  renderToolbar();
  renderActionButtons();
  renderReview();
  renderTable();
  renderMessages();
  if (view.table.exposed.length) stopWinAnimation();
  restoreFocus(previousFocus);
});

events.addEventListener("response", (event) => {
  const responseView = /** @type {CustomEvent<ApiResponse>} */ (event).detail.view;
  if (connectionError && view?.time) setClock({ ...view.time, running: false });
  if (!responseView) return;
  setClock(responseView.time);
  const { announcement } = responseView;
  const introduction = `${announcement} ${getElement("instructions").textContent}`;
  if (!hasAnnouncedIntro) announceText(introduction, INTRO_ANNOUNCE_DELAY_MS);
  else if (announcement) announceText(announcement);
  hasAnnouncedIntro = true;
  if (responseView.event && responseView.settings.sound) playSound(responseView.event);
  if (responseView.event === "won") startWinAnimation(geometry);
});

function renderHeader() {
  document.documentElement.dataset.theme = view.settings.theme;
  document.body.dataset.mode = view.mode;
  document.body.classList.toggle("four-colours", view.settings.four_colours);
  setText(getElement("title-text"), view.title);
  setText(getElement("rules"), view.rules);
  const { aim, pairs } = view.help;
  const keyboardHelp =
    "Number keys take a pile's card, and equals lists the pairs. Question mark gives help.";
  const instructions = `${aim} ${pairs.join("; ")}. ${view.settings.letter_keys ? keyboardHelp : ""}`;
  setText(getElement("instructions"), instructions);
  setText(getElement("score"), view.score === null ? "" : `Score ${view.score}`);
}

/**
 * Focuses the primary button, or else the table, if the focus was lost or the table is empty.
 * @param {Element | null} previousFocus
 */
function restoreFocus(previousFocus) {
  const wasRemoved = document.activeElement === document.body && previousFocus !== document.body;
  const isFocusLost = wasRemoved || document.activeElement?.closest("[hidden]");
  // Until the last pair's response arrives, the buttons are stale.
  const isOnEmptyTable =
    document.activeElement === getElement("card-stacks") &&
    !view.table.exposed.length &&
    isQueueIdle();
  if (!isFocusLost && !isOnEmptyTable) return;
  const primaryButton = document.querySelector(":is(#action-buttons, #page-buttons) .primary");
  if (primaryButton instanceof HTMLElement) primaryButton.focus({ preventScroll: true });
  else focusTable();
}
