// Shows the static site's Python download progress or load error.

import { getElement, setText } from "../dom.js";
import { onProgress } from "../transport.js";

/** @typedef {{ fraction: number, failure: string, retry: (() => void) | null }} LoadProgress */

const progressBar = /** @type {HTMLProgressElement} */ (getElement("progress"));

onProgress(({ fraction, failure, retry }) => {
  progressBar.value = fraction;
  getElement("loading").hidden = fraction === 1 || Boolean(failure);
  getElement("load-error").hidden = !failure;
  setText(getElement("load-error-text"), failure);
  getElement("retry").hidden = !retry;
  getElement("retry").onclick = retry;
});
