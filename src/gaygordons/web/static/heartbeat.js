// Requests that need no user input: solver tasks, demo steps and the heartbeat.

/** @import { ApiResponse, Request } from "./messages.js" */

import { waitMilliseconds } from "./dom.js";
import {
  blockInputUntil,
  connectionError,
  events,
  guide,
  isTableVisible,
  refreshView,
  sendRequest,
  view,
} from "./request-queue.js";
import { BackendError, callApi } from "./transport.js";

// Input cancels a pending hint or review, so it is blocked for up to this long during the task.
const INPUT_BLOCK_MS = 80;
// The maximum poll interval, by clock state. Python stops a running clock after five heartbeats.
const MAX_POLL_INTERVAL_BEATS = { running: 3, stopped: 30 };

/** @type {number | null} */
let startedTaskId = null;
let heartbeatTimer = 0;
let wasTableVisible = isTableVisible();
/** The number of consecutive responses with an identical view. */
let unchangedResponseCount = 0;
let lastViewJson = "";
let hadInput = false;

events.addEventListener("response", (event) => {
  if (!view) return;
  if (connectionError) startedTaskId = null;
  else if (/** @type {CustomEvent<ApiResponse>} */ (event).detail.view) startPendingTask();
  scheduleHeartbeat();
});

function startPendingTask() {
  const isNew = view.task_id !== null && view.task_id !== startedTaskId;
  startedTaskId = view.task_id;
  if (!isNew) return;
  const taskPromise = runPendingTask();
  if (view.is_busy) blockInputUntil(Promise.race([taskPromise, waitMilliseconds(INPUT_BLOCK_MS)]));
}

/** Bypasses the request queue, so that moves do not wait for the task. */
async function runPendingTask() {
  try {
    await callApi({ action: "run_task" }, isTableVisible());
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    // The next heartbeat's response restarts the task.
    startedTaskId = null;
    return;
  }
  await refreshView();
}

/**
 * The heartbeat advances the clock, fetches other sessions' moves, and detects a reconnection.
 * Its interval grows while the view is unchanged, to minimise the work of an idle page.
 */
function scheduleHeartbeat() {
  clearTimeout(heartbeatTimer);
  const viewJson = JSON.stringify({ ...view, time: view.time?.running });
  unchangedResponseCount =
    viewJson === lastViewJson && !connectionError ? unchangedResponseCount + 1 : 0;
  lastViewJson = viewJson;
  if (document.hidden) return;
  // `view.time` is null if the clock is hidden, although it may be running.
  const isClockRunning = view.time?.running ?? (view.mode === "game" && isTableVisible());
  const maxBeatCount = MAX_POLL_INTERVAL_BEATS[isClockRunning ? "running" : "stopped"];
  const beatCount = Math.min(Math.max(unchangedResponseCount - 2, 1), maxBeatCount);
  const isDemoRunning = view.demo_delay !== null && isTableVisible();
  /** @type {Request} */
  let request = { action: isDemoRunning ? "advance_demo" : "get_view" };
  // A connection error ends the demo, because a press on Stop may have been lost.
  if (isDemoRunning && connectionError) request = { action: "execute", name: "put-down" };
  const delaySeconds =
    (isDemoRunning && !connectionError && view.demo_delay) || beatCount * guide.heartbeat_seconds;
  heartbeatTimer = setTimeout(sendHeartbeat, 1000 * delaySeconds, request);
}

/** @param {Request} request */
function sendHeartbeat(request) {
  sendRequest(request.action === "get_view" ? { ...request, had_input: hadInput } : request);
  hadInput = false;
}

/** Input that sends no request, such as an arrow key, must also reset the clock's idle timeout. */
function recordInput() {
  hadInput = true;
  if (unchangedResponseCount <= 3) return;
  unchangedResponseCount = 0;
  scheduleHeartbeat();
}

/** The clock is paused while the page is hidden or a dialog is open. */
function reportVisibility() {
  if (!view || wasTableVisible === isTableVisible()) return;
  wasTableVisible = isTableVisible();
  sendRequest({ action: "get_view" });
}

addEventListener("pointerup", recordInput);
addEventListener("keydown", recordInput);
document.addEventListener("visibilitychange", reportVisibility);
// Another window may have made moves since the last heartbeat.
addEventListener("focus", () => unchangedResponseCount > 3 && sendRequest({ action: "get_view" }));
new MutationObserver(reportVisibility).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});
