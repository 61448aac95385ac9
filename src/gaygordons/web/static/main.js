// The page's entry point.

import "./input/double-press.js";
import "./render.js";
import "./input/keyboard.js";
import "./input/pointer.js";
import "./input/wake-lock.js";
import "./heartbeat.js";
import { getElement, setText, waitMilliseconds } from "./dom.js";
import { sendInitialRequest, sendRequest, showPreview, view } from "./request-queue.js";
import { loadBackend } from "./transport.js";
import { getUrlQuery, startUrlSync } from "./url-history.js";

// This tells startup-checks.js that every module has loaded.
dispatchEvent(new Event("started"));
await loadBackend(getUrlQuery(), showPreview);
const startRequest = /** @type {const} */ ({ action: "start", url_query: getUrlQuery() });
let response = await sendInitialRequest(startRequest);
while (!response.guide) {
  // Without a view, the error message replaces the whole page.
  setText(getElement("fatal-error"), response.rejection?.text);
  document.body.classList.toggle("startup-failed", !view);
  await waitMilliseconds(1000);
  response = await sendRequest(startRequest);
  if (response.guide) document.body.classList.remove("startup-failed");
}
startUrlSync();
