// Synchronises the URL and the browser history with the view.
//
// The current game has the URL without a query. A puzzle, lesson, review or dialog adds a history
// entry, so that Back closes the topmost one. If a button closes it, the entry remains and Back
// skips it later. Calling `history.back()` at once would be simpler, but Chrome sends screen
// readers no events during the navigation, including focus changes.

import { connectionError, events, isQueueIdle, sendRequest, view } from "./request-queue.js";

export const getUrlQuery = () => location.search.slice(1);

/** The URL query of the current view, or of the one being opened. */
let currentQuery = getUrlQuery();
/** The number of history entries above the current game's. Each entry stores it as its state. */
let historyDepth = Number(history.state) || 0;

export function startUrlSync() {
  events.addEventListener("response", updateCurrentQuery);
  updateCurrentQuery();
}

function updateCurrentQuery() {
  // While a request is pending, the view may be about to change.
  if (connectionError || !isQueueIdle() || view.is_busy) return;
  currentQuery = view.url_query;
  updateHistory();
}

function updateHistory() {
  const targetDepth =
    Number(currentQuery !== "") + Number(document.querySelector("dialog[open]") !== null);
  // The path is included, because the site's page has a <base> element.
  const buildUrl = () =>
    location.pathname + (historyDepth && currentQuery ? `?${currentQuery}` : "");
  if (buildUrl() !== location.pathname + location.search)
    history.replaceState(historyDepth, "", buildUrl());
  while (historyDepth < targetDepth) history.pushState(++historyDepth, "", buildUrl());
}

addEventListener("popstate", () => {
  const isBackNavigation = (Number(history.state) || 0) < historyDepth;
  const dialog = document.querySelector("dialog");
  const nextQuery = isBackNavigation ? "" : getUrlQuery();
  historyDepth = Number(history.state) || 0;
  if (isBackNavigation && dialog) dialog.close();
  else if (nextQuery !== currentQuery) sendRequest({ action: "start", url_query: nextQuery });
  else if (isBackNavigation) history.back();
});
new MutationObserver(updateHistory).observe(document.body, { childList: true });
