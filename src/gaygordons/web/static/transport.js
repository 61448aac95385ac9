// The HTTP transport to Python. The static site replaces it with site/scripts/transport.js.

/** @import { ApiResponse, Envelope, Request } from "./messages.js" */

import { getLocalDate } from "./format.js";

export class BackendError extends Error {}

const SESSION_ID = crypto.getRandomValues(new Uint32Array(4)).join("-");
// Long, because a stalled server still executes the request when it resumes.
const REQUEST_TIMEOUT_MS = 120_000;
const NO_RESPONSE_MESSAGE =
  "The game's server is not answering. Run gaygordons again, and open the address that it prints.";

/** The key or launch token from the URL, until the server has validated it. See login.py. */
let pendingCredential = "";
/** @type {Record<string, string>} */
let credentialStore = {};
try {
  credentialStore = localStorage ?? credentialStore;
} catch {
  // Storage is blocked, so the key is kept in memory only.
}

consumeUrlFragment(location.href);
window.addEventListener("hashchange", (event) => consumeUrlFragment(event.newURL));

/**
 * @param {Request} request
 * @param {boolean} isVisible
 * @param {string} [urlQuery] Identifies the puzzle, lesson or review for a restarted server.
 * @returns {Promise<ApiResponse>}
 */
export async function callApi(request, isVisible, urlQuery) {
  /** @type {Envelope} */
  const envelope = {
    session_id: SESSION_ID,
    today: getLocalDate(),
    is_visible: isVisible,
    request,
    url_query: urlQuery,
  };
  // A closing page's last request must still arrive, to stop the clock.
  const keepalive = request.action === "get_view";
  return (await postAuthenticated("api", { body: JSON.stringify(envelope), keepalive })).json();
}

/**
 * A no-op, because the server is always ready.
 * @param {string} _urlQuery
 * @param {(response: Partial<ApiResponse>) => void} _showPreview
 */
export async function loadBackend(_urlQuery, _showPreview) {}

/** @param {(progress: import("./panel/loading.js").LoadProgress) => void} _listener */
export function onProgress(_listener) {}

/**
 * Rejects with a BackendError if there is no backup.
 * @param {string} copyName Selects a stored copy instead of the current database.
 * @returns {Promise<Blob>}
 */
export async function fetchBackup(copyName = "") {
  const response = await postAuthenticated(`backup?${new URLSearchParams({ copy: copyName })}`, {});
  if (!response.ok) throw new BackendError((await response.json()).rejection.text);
  return response.blob();
}

/**
 * @param {Blob} file
 * @returns {Promise<ApiResponse>}
 */
export async function restoreBackup(file) {
  return (await postAuthenticated("restore", { body: file })).json();
}

/** Returns the base for shared URLs. A LAN host is useless to others, so loopback replaces it. */
export function getBaseUrl() {
  const baseUrl = new URL("/", location.href);
  // Over plain HTTP, only loopback is a secure context.
  if (!isSecureContext) baseUrl.hostname = "127.0.0.1";
  return baseUrl.href;
}

/**
 * Removes the credential from the address bar, so that it is not shared with a deal's URL.
 * @param {string} url
 */
function consumeUrlFragment(url) {
  pendingCredential = new URL(url).hash.slice(1);
  if (pendingCredential)
    history.replaceState(history.state, "", location.pathname + location.search);
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function postAuthenticated(path, options) {
  if (pendingCredential) {
    // Store only a key that the server returns, so that an invalid link cannot overwrite a valid key.
    const loginResponse = await postWithToken("login", pendingCredential);
    if (loginResponse.ok) credentialStore.playersKey = await loginResponse.text();
    pendingCredential = "";
  }
  const response = await postWithToken(path, credentialStore.playersKey, options);
  if (response.status === 403) throw new BackendError((await response.json()).rejection.text);
  if (response.status >= 500) throw new BackendError("The game's server has met a fault.");
  return response;
}

/**
 * @param {string} path
 * @param {string} credential
 * @param {RequestInit} [options]
 */
function postWithToken(path, credential, options) {
  const headers = { Authorization: `Bearer ${credential}` };
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  return fetch(path, { method: "POST", headers, signal, ...options }).catch((cause) => {
    throw new BackendError(NO_RESPONSE_MESSAGE, { cause });
  });
}
