// Times the moves that are made while Python loads, by the rule of `Clock.tick` in model/clock.py.

import { guide, isTableVisible } from "../request-queue.js";

const INPUT_EVENTS = ["pointerup", "keydown"];
const dialogObserver = new MutationObserver(tickClock);

let lastTickMs = 0;
let wasTableVisible = false;
let idleSeconds = 0;
let elapsedSeconds = 0;
let tickTimer = 0;

/** Call once `guide` is set. */
export function startPreviewClock() {
  tickClock();
  tickTimer = setInterval(tickClock, 1000 * guide.heartbeat_seconds);
  dialogObserver.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  document.addEventListener("visibilitychange", tickClock);
  for (const type of INPUT_EVENTS) addEventListener(type, recordInput);
}

export function stopPreviewClock() {
  clearInterval(tickTimer);
  dialogObserver.disconnect();
  document.removeEventListener("visibilitychange", tickClock);
  for (const type of INPUT_EVENTS) removeEventListener(type, recordInput);
}

/** Returns the seconds counted since the previous call. */
export function takeElapsedSeconds() {
  recordInput();
  const seconds = elapsedSeconds;
  elapsedSeconds = 0;
  return seconds;
}

/** Returns the Unix time in seconds, ignoring changes of the system clock since the page loaded. */
export const getMonotonicUnixTime = () => (performance.timeOrigin + performance.now()) / 1000;

function recordInput() {
  tickClock();
  idleSeconds = 0;
}

function tickClock() {
  const nowMs = performance.now();
  const gapSeconds = (nowMs - lastTickMs) / 1000;
  if (!wasTableVisible) idleSeconds = 0;
  else if (gapSeconds <= guide.max_tick_gap_seconds) {
    elapsedSeconds += Math.min(gapSeconds, Math.max(0, guide.idle_timeout_seconds - idleSeconds));
    idleSeconds += gapSeconds;
  }
  lastTickMs = nowMs;
  wasTableVisible = isTableVisible();
}
