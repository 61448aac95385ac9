// The request queue. Requests are sent to Python one at a time, in input order.

/** @import { ApiResponse, Guide, Request, View } from "./messages.js" */

import { getStacks, isPlanningRequest, isPredictable, predictView } from "./optimistic-update.js";
import { BackendError, callApi } from "./transport.js";

/** @typedef {() => Request | null | undefined | false} RequestFactory */
/** @typedef {(response: ApiResponse) => void} ResponseCallback */

const SLOW_RESPONSE_MS = 2000;
const LOADING_NOTICE = "That will follow once the game has loaded.";
const MOVES_DROPPED_NOTICE = "Your last moves did not get through. This is how the game stands.";
const STALE_PREVIEW_NOTICE = "Your saved game had changed. This is how it stands now.";

/** Set before the first view is. @type {Guide} */
export let guide;
/** Python's latest view, with the predicted effect of the pending requests. @type {View} */
export let view;
/** The error message while Python is unreachable, otherwise empty. */
export let connectionError = "";
/** Whether the request in flight has taken longer than SLOW_RESPONSE_MS. */
export let isResponseSlow = false;

/**
 * "change": `view`, `connectionError` or `isResponseSlow` has changed.
 * "response": follows the "change" that a response caused, with the response as its `detail`.
 */
export const events = new EventTarget();

/** @type {View | null} */
let confirmedView = null;
/** Input that waits for a predictable view. @type {{createRequest: RequestFactory, resolve: ResponseCallback}[]} */
const pendingInputs = [];
/** The first element is in flight. @type {{request: Request, resolve: ResponseCallback}[]} */
const pendingRequests = [];
let isRequestInFlight = false;
let inputBlockCount = 0;
/** Explains why moves were rolled back. Shown until the next move. */
let rollbackNotice = "";
/** The prediction that a connection error rolled back. Python may have saved it. @type {View | null} */
let unconfirmedView = null;
/**
 * Set while Python loads. Returns the view after a move, or null if the request must wait.
 * @type {((view: View, request: Request) => View | null) | null}
 */
let previewReducer = () => null;

/** @param {Request} request */
const isMove = ({ action }) => ["select_card", "play", "execute"].includes(action);

export const isTableVisible = () => !document.hidden && !document.querySelector("dialog[open]");
export const isQueueIdle = () => pendingInputs.length + pendingRequests.length === 0;

/**
 * Never rejects: if Python is unreachable, the response has a `rejection`.
 * @param {Request} request
 */
export const sendRequest = (request) => enqueueInput(() => request);

/**
 * For input whose meaning depends on the view, such as a pile's key. `createRequest` is called
 * once the effect of all earlier input is known or predictable.
 * @param {RequestFactory} createRequest
 * @returns {Promise<ApiResponse>}
 */
export function enqueueInput(createRequest) {
  return new Promise((resolve) => {
    pendingInputs.push({ createRequest, resolve });
    processQueue();
  });
}

/**
 * Shows a playable preview while Python loads.
 * @param {Partial<ApiResponse>} previewResponse
 * @param {typeof previewReducer} [reducer]
 */
export function showPreview(previewResponse, reducer = previewReducer) {
  previewReducer = reducer;
  applyResponse(previewResponse);
}

/**
 * Call when Python has loaded. `request` is sent before all queued requests.
 * @param {Request} request
 * @returns {Promise<ApiResponse>}
 */
export async function sendInitialRequest(request) {
  previewReducer = null;
  // Replay the selection that was made on the preview.
  if (confirmedView?.selected_card) {
    const card = confirmedView.selected_card;
    pendingRequests.unshift({ request: { action: "select_card", card }, resolve() {} });
    confirmedView = { ...confirmedView, selected_card: null };
  }
  const previewView = confirmedView?.layout_key && confirmedView;
  /** @type {ApiResponse} */
  const response = await new Promise((resolve) => {
    pendingRequests.unshift({ request, resolve });
    processQueue();
  });
  if (previewView && response.view && hasTableChanged(previewView, response.view))
    rollbackNotice = STALE_PREVIEW_NOTICE;
  publishView();
  return response;
}

/**
 * Requests the view, ahead of any blocked input.
 * @returns {Promise<ApiResponse>}
 */
export function refreshView() {
  return new Promise((resolve) => {
    pendingRequests.push({ request: { action: "get_view" }, resolve });
    processQueue();
  });
}

/** @param {Promise<unknown>} promise */
export async function blockInputUntil(promise) {
  inputBlockCount++;
  await promise;
  inputBlockCount--;
  processQueue();
}

/** @param {Partial<ApiResponse>} response */
function applyResponse(response) {
  guide = response.guide ?? guide;
  confirmedView = response.view ?? confirmedView;
  publishView();
  events.dispatchEvent(new CustomEvent("response", { detail: response }));
}

function publishView() {
  if (confirmedView)
    view = pendingRequests.map(({ request }) => request).reduce(predictView, confirmedView);
  let queueNotice = connectionError ? "" : rollbackNotice;
  if (previewReducer && pendingRequests.length) queueNotice = LOADING_NOTICE;
  if (view && queueNotice) view = { ...view, notice: `${queueNotice} ${view.notice}`.trim() };
  events.dispatchEvent(new Event("change"));
}

function processQueue() {
  const isViewKnown = () =>
    previewReducer || pendingRequests.every(({ request }) => isPredictable(confirmedView, request));
  while (!inputBlockCount && isViewKnown()) {
    const input = pendingInputs.shift();
    if (!input) break;
    const request = input.createRequest();
    if (!request || (previewReducer && request.action === "get_view"))
      input.resolve(createRejection(null));
    else enqueueRequest(request, input.resolve);
  }
  if (pendingRequests.length && !isRequestInFlight && !previewReducer) sendNextRequest();
}

/**
 * @param {Request} request
 * @param {ResponseCallback} resolve
 */
function enqueueRequest(request, resolve) {
  if (isMove(request)) rollbackNotice = "";
  // Python may take a minute to load, and an unpredictable request must not block later moves.
  if (previewReducer) cancelRequests((earlier) => !isPredictable(confirmedView, earlier));
  // The preview has no planning, so input after a planning request is queued behind it.
  const isQueued = pendingRequests.some((earlier) => isPlanningRequest(earlier.request));
  const reducedView = !isQueued && confirmedView && previewReducer?.(confirmedView, request);
  if (reducedView) {
    applyResponse({ view: reducedView });
    resolve(/** @type {ApiResponse} */ ({ view: reducedView }));
  } else {
    pendingRequests.push({ request, resolve });
    if (previewReducer && confirmedView)
      applyResponse({ view: { ...confirmedView, announcement: LOADING_NOTICE, event: null } });
    else publishView();
  }
}

async function sendNextRequest() {
  const [{ request, resolve }] = pendingRequests;
  isRequestInFlight = true;
  const slowResponseTimer = setTimeout(() => {
    isResponseSlow = true;
    publishView();
  }, SLOW_RESPONSE_MS);
  let response;
  try {
    const urlQuery = confirmedView?.mode === "game" ? undefined : confirmedView?.url_query;
    response = await callApi(request, isTableVisible(), urlQuery);
    // Only a rejected `start` is fatal. The view or a dialog shows any other rejection.
    connectionError =
      (request.action === "start" && !response.view && response.rejection?.text) || "";
    pendingRequests.shift();
    if (unconfirmedView && response.view) {
      if (request.action === "get_view" && hasTableChanged(unconfirmedView, response.view))
        rollbackNotice = MOVES_DROPPED_NOTICE;
      unconfirmedView = null;
    }
    const predictedView = confirmedView && predictView(confirmedView, request);
    if (predictedView && response.view && hasTableChanged(predictedView, response.view)) {
      // These were based on a wrong prediction, and could now remove an unintended pair.
      cancelRequests(({ action }) => action === "select_card" || action === "play");
    }
  } catch (error) {
    if (!(error instanceof BackendError)) reportError(error);
    connectionError =
      error instanceof BackendError ? error.message : "Something went wrong. Try again.";
    response = createRejection(connectionError);
    if (confirmedView && hasTableChanged(confirmedView, view)) unconfirmedView ??= view;
    // Drop the queued input, because it was based on an unconfirmed prediction.
    for (const { resolve } of [...pendingRequests.splice(0), ...pendingInputs.splice(0)])
      resolve(response);
  }
  clearTimeout(slowResponseTimer);
  isRequestInFlight = isResponseSlow = false;
  applyResponse(response);
  resolve(response);
  processQueue();
}

/** @param {(request: Request) => boolean} shouldCancel */
function cancelRequests(shouldCancel) {
  for (const pending of pendingRequests.splice(0)) {
    if (shouldCancel(pending.request)) pending.resolve(createRejection(null));
    else pendingRequests.push(pending);
  }
}

/** @param {View[]} views */
function hasTableChanged(...views) {
  const keys = views.map((view) => JSON.stringify([getStacks(view.table), view.selected_card]));
  return keys[0] !== keys[1];
}

/** @param {string | null} text */
const createRejection = (text) =>
  /** @type {ApiResponse} */ ({ rejection: text && { text, line: null } });
