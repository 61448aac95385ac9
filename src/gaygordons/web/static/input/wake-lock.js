// Holds a screen wake lock during play, since a phone may lock after 30 seconds without input.

import { events, guide, view } from "../request-queue.js";

/** @type {Promise<WakeLockSentinel | void> | null} */
let wakeLockPromise = null;
let isUserActive = false;
let idleTimer = 0;

function updateWakeLock() {
  // If the view has no clock (a puzzle, or a hidden clock), test for remaining cards instead.
  const isPlaying = view?.time?.running ?? view?.table.exposed.length;
  if (isUserActive && isPlaying && !document.hidden) {
    // `wakeLock` is undefined without HTTPS. A rejected request is retried on the next update.
    wakeLockPromise ??= navigator.wakeLock?.request("screen").catch(() => {
      wakeLockPromise = null;
    });
  } else {
    wakeLockPromise?.then((wakeLock) => wakeLock?.release());
    wakeLockPromise = null;
  }
}

function handleUserActivity() {
  if (!guide) return;
  isUserActive = true;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    isUserActive = false;
    updateWakeLock();
  }, 1000 * guide.idle_timeout_seconds);
  updateWakeLock();
}

addEventListener("pointerup", handleUserActivity);
addEventListener("keydown", handleUserActivity);
events.addEventListener("response", updateWakeLock);
document.addEventListener("visibilitychange", updateWakeLock);
