// The static site's transport to Python. It replaces static/transport.js.
//
// The main worker owns the session and the database. The solver worker runs tasks concurrently.

import { getLocalDate } from "../format.js";
import { isTableVisible } from "../request-queue.js";
import * as persistence from "./persistence.js";
import { startPreviewClock, stopPreviewClock } from "./preview-clock.js";
import * as previews from "./previews.js";
import { BackendError, PythonWorker } from "./python-worker.js";
import { rejectIfUnsaved, SAVE_ERROR_MESSAGES } from "./storage-errors.js";

/**
 * @import { ApiResponse, Guide, Request, View } from "../../static/messages.js"
 * @import { WorkerReply } from "./python-worker.js"
 * @import { LoadProgress } from "../../static/panel/loading.js"
 */

export { BackendError };

// Starting the solver worker would slow the first moves, so it is deferred until needed.
const SOLVER_WORKER_DELAY_MS = 3000;
// A tab that iOS suspends during a transaction blocks every other tab's transactions.
const BLOCKED_WARNING_MS = 5000;
const BLOCKED_MESSAGE =
  "If the game is open in another tab, close that tab. It may be holding your games.";
const NO_WEBASSEMBLY_MESSAGE =
  "The game needs WebAssembly, which is off in this browser. Try another browser, or turn off" +
  " Lockdown Mode for this site.";

/** @type {LoadProgress} */
let progress = { fraction: 0, failure: "", retry: null };
/** @type {(progress: LoadProgress) => void} */
let progressListener = () => {};
/** @type {Promise<PythonWorker> | null} */
let solverWorkerPromise = null;
let lastTaskPromise = Promise.resolve(/** @type {ApiResponse} */ ({}));
/** The reply to `start`, until `callApi` consumes it. @type {Promise<WorkerReply> | null} */
let startReply = null;

/** @type {Promise<{ guide: Guide, deals: Record<string, View> } | null>} */
const previewDataPromise = fetch(new URL("previews.json", import.meta.url))
  .then((response) => response.json())
  .catch(() => null);
// Python is downloaded after previews.json, so that they do not compete for bandwidth.
const mainWorkerPromise = previewDataPromise.then(startMainWorker);

/**
 * Shows the preview, and resolves when Python has responded to `start`.
 * @param {string} urlQuery
 * @param {(response: Partial<ApiResponse>, reducer: typeof previews.applyToPreview) => void} showPreview
 */
export async function loadBackend(urlQuery, showPreview) {
  const previewData = await previewDataPromise;
  if (previewData) {
    const { guide, deals } = previewData;
    // Python also accepts "&amp;" and a second "?" as separators.
    const keys = urlQuery.split(/[&;?]/).map((parameter) => parameter.split("=")[0]);
    const isDeepLink = keys.some((key) => guide.game_url_keys.includes(key));
    const view = previews.getInitialView(deals, isDeepLink);
    showPreview({ guide, view }, previews.applyToPreview);
    startPreviewClock();
  }
  await mainWorkerPromise;
  startReply = startGame(urlQuery);
  await Promise.allSettled([startReply]);
  stopPreviewClock();
}

/**
 * Sends `start` with the pending moves, and repeats it if the player has moved meanwhile.
 * @param {string} urlQuery
 */
async function startGame(urlQuery) {
  const request = /** @type {const} */ ({ action: "start", url_query: urlQuery });
  for (;;) {
    const stepCount = previews.countPreviewSteps();
    const queuedMoves = previews.getPendingMoves();
    const reply = await sendRequest(request, isTableVisible(), queuedMoves);
    previews.markReplayed(queuedMoves?.steps ?? [], !reply.saveError);
    if (previews.countPreviewSteps() === stepCount) return reply;
  }
}

/** @param {(progress: LoadProgress) => void} listener */
export function onProgress(listener) {
  progressListener = listener;
  progressListener(progress);
}

/**
 * @param {Request} request
 * @param {boolean} isVisible
 * @returns {Promise<ApiResponse>}
 */
export async function callApi(request, isVisible) {
  if (request.action === "run_task") {
    // Tasks run serially, and each is fetched only when its turn comes, so that none is stale.
    lastTaskPromise = lastTaskPromise.then(runPendingTask, runPendingTask);
    return lastTaskPromise;
  }
  const pendingReply = startReply ?? sendRequest(request, isVisible);
  startReply = null;
  const reply = await pendingReply;
  if (request.action === "reset") return processReplacementReply(reply);
  const response = processReply(reply);
  return request.action === "delete_copy" ? rejectIfUnsaved(response, reply.saveError) : response;
}

/**
 * @param {Request} request
 * @param {boolean} isVisible
 * @param {ReturnType<typeof previews.getPendingMoves>} [queuedMoves]
 */
async function sendRequest(request, isVisible, queuedMoves) {
  const mainWorker = await mainWorkerPromise;
  const envelope = {
    today: getLocalDate(),
    is_visible: isVisible,
    request,
    queued_moves: queuedMoves,
  };
  const blockedTimer = setTimeout(updateProgress, BLOCKED_WARNING_MS, { failure: BLOCKED_MESSAGE });
  return mainWorker.call("handle_request", JSON.stringify(envelope)).finally(() => {
    clearTimeout(blockedTimer);
    if (progress.failure) updateProgress({ failure: "" });
  });
}

/** @param {string} copyName Selects a stored copy instead of the current database. */
export async function fetchBackup(copyName = "") {
  const { result } = await (await mainWorkerPromise).call("create_backup", copyName);
  if (!(result instanceof Uint8Array)) throw new BackendError(String(result));
  if (!copyName) persistence.resetBackupReminder();
  return new Blob([result], { type: "application/vnd.sqlite3" });
}

/** @param {Blob} file */
export async function restoreBackup(file) {
  const reply = await (await mainWorkerPromise).call("restore_backup", await file.arrayBuffer());
  return processReplacementReply(reply);
}

export function getBaseUrl() {
  return new URL("..", document.baseURI).href;
}

/** Retries until Python starts: on the player's request, or on an `online` event. */
async function startMainWorker() {
  if (!self.WebAssembly)
    await new Promise(() => updateProgress({ failure: NO_WEBASSEMBLY_MESSAGE }));
  for (;;) {
    try {
      const mainWorker = await PythonWorker.start((fraction) => updateProgress({ fraction }));
      updateProgress({ fraction: 1, retry: null });
      mainWorker.call("get_pending_task").then(scheduleBackgroundSetup);
      return mainWorker;
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      persistence.reloadIfReplaced();
      await new Promise((resolve) => {
        addEventListener("online", resolve, { once: true });
        updateProgress({ failure: error.message, retry: () => resolve(null) });
      });
      updateProgress({ fraction: 0, failure: "" });
    }
  }
}

/** Call after Python's first reply, when its large files are cached and can be reused. */
function scheduleBackgroundSetup() {
  persistence.registerServiceWorker();
  setTimeout(() => startSolverWorker().catch(() => {}), SOLVER_WORKER_DELAY_MS);
}

function startSolverWorker() {
  solverWorkerPromise ??= PythonWorker.start().catch((error) => {
    solverWorkerPromise = null;
    throw error;
  });
  return solverWorkerPromise;
}

/** `Session.run_pending_task`, split between the two workers. @returns {Promise<ApiResponse>} */
async function runPendingTask() {
  const mainWorker = await mainWorkerPromise;
  // A new release may have removed the solver worker's files. Then use the main worker.
  const solverWorker = await startSolverWorker().catch(() => mainWorker);
  const { result: task } = await mainWorker.call("get_pending_task");
  if (task) {
    const { result: taskResult } = await solverWorker.call("run_task", task);
    await mainWorker.call("store_task_result", taskResult);
  }
  return /** @type {ApiResponse} */ ({});
}

/** @param {WorkerReply} reply */
function processReply({ result, saveError }) {
  /** @type {ApiResponse} */
  const response = JSON.parse(String(result));
  if (!response.view) return response;
  const view = previews.addStoredResult(response.view);
  persistence.requestPersistentStorage(view);
  if (saveError) {
    const notice = `${view.notice} ${SAVE_ERROR_MESSAGES[saveError]}`.trim();
    return { ...response, view: { ...view, notice } };
  }
  previews.updatePreview(view, fetchPreview);
  return { ...response, view: persistence.addBackupReminder(view) };
}

/** After a restore or an erase, no play lacks a backup. @param {WorkerReply} reply */
function processReplacementReply(reply) {
  const response = rejectIfUnsaved(processReply(reply), reply.saveError);
  if (!response.rejection) persistence.resetBackupReminder();
  return response;
}

async function fetchPreview() {
  return JSON.parse(String((await (await mainWorkerPromise).call("get_preview")).result));
}

/** @param {Partial<LoadProgress>} change */
function updateProgress(change) {
  progress = { ...progress, ...change };
  progressListener(progress);
}
