// Renders the clock. The backend owns the elapsed time; this extrapolates between views.

/** @import { ClockState } from "../messages.js" */

import { getElement, setText } from "../dom.js";
import { formatDuration } from "../format.js";

const clockElement = getElement("clock");
let tickTimer = 0;

/** @param {ClockState | null} clockState */
export function setClock(clockState) {
  clearTimeout(tickTimer);
  clockElement.hidden = !clockState;
  if (!clockState) return;
  const { seconds, max_seconds, running, paused } = clockState;
  const startTimeMs = performance.now();
  const renderTime = () => {
    const addedSeconds = running ? (performance.now() - startTimeMs) / 1000 : 0;
    const elapsedSeconds = Math.min(seconds + addedSeconds, max_seconds);
    const text = formatDuration(elapsedSeconds);
    setText(clockElement, text);
    clockElement.ariaLabel = `${text} played${paused ? ": resume" : running ? ": pause" : ""}`;
    if (running && elapsedSeconds < max_seconds)
      tickTimer = setTimeout(renderTime, 1000 * (1 - (elapsedSeconds % 1)));
  };
  clockElement.classList.toggle("paused", paused);
  renderTime();
}
