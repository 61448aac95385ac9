// The Web Worker that runs Python. Each message names a function of bridge.py and its arguments.

import { IndexedDbSync } from "./indexeddb-sync.js";
import { disableWasmGc } from "./ios.js";
import { DOWNLOAD_SIZES, PYODIDE_PATH } from "./release.js";

/** @import { WorkerCall, WorkerMessage } from "./python-worker.js" */

// The downloads' share of the progress bar. The rest is Python's startup.
const DOWNLOAD_PROGRESS_FRACTION = 0.9;
const TOTAL_BYTES = Object.values(DOWNLOAD_SIZES).reduce((sum, size) => sum + size);
let receivedBytes = 0;
/** @type {Promise<void>[]} */
const cacheWrites = [];

// startPython() replaces the global `fetch`.
const nativeFetch = fetch.bind(self);

/** @param {WorkerMessage} message */
const postToPage = (message) => postMessage(message);
/** @param {string} path */
const resolveUrl = (path) => new URL(path, import.meta.url).href;
// Has the service worker's cache prefix, so that it is deleted with the old caches.
const DOWNLOAD_CACHE_NAME = `gaygordons ${resolveUrl("../../")} downloads`;

/**
 * Counts the bytes for the progress bar. Sets the WebAssembly content type, which some static
 * hosts do not send.
 * @param {string} path
 */
async function downloadFile(path) {
  const response = await fetchWithCache(resolveUrl(path));
  if (!response.ok || !response.body) throw new Error(`${path}: status ${response.status}`);
  let size = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      addReceivedBytes(chunk.length);
      controller.enqueue(chunk);
    },
    flush() {
      if (size !== DOWNLOAD_SIZES[path]) throw new Error(`${path}: unexpected size ${size}`);
    },
  });
  // Pyodide would only log a failed download, and then hang.
  response.body.pipeTo(counter.writable).catch(reportStartupFailure);
  return new Response(counter.readable, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * Reports only whole percentages, because each report triggers a render.
 * @param {number} bytes
 */
function addReceivedBytes(bytes) {
  const getPercentage = () => Math.floor(100 * Math.min(receivedBytes / TOTAL_BYTES, 1));
  const previousPercentage = getPercentage();
  receivedBytes += bytes;
  if (getPercentage() > previousPercentage)
    postToPage({ fraction: (DOWNLOAD_PROGRESS_FRACTION * getPercentage()) / 100 });
}

/**
 * Caches the response for the solver worker and the service worker, because the HTTP cache may
 * reject so large a file. Without Cache Storage, each worker downloads it again.
 * @param {string} url
 */
async function fetchWithCache(url) {
  const cachedResponse = await self.caches?.match(url, { ignoreVary: true }).catch(() => {});
  if (cachedResponse) return cachedResponse;
  const response = await nativeFetch(url);
  if (response.ok) {
    const responseCopy = response.clone();
    cacheWrites.push(
      self.caches
        ?.open(DOWNLOAD_CACHE_NAME)
        .then((cache) => cache.put(url, responseCopy))
        .catch(() => {}),
    );
  }
  return response;
}

/** @param {unknown} error */
async function reportStartupFailure(error) {
  // The cache may hold a captive portal's page instead of the file.
  await self.caches?.delete(DOWNLOAD_CACHE_NAME).catch(() => {});
  postToPage({ failure: String(error) });
}

async function startPython() {
  if (self.name === "ios") disableWasmGc();
  const downloads = new Map(
    Object.keys(DOWNLOAD_SIZES).map((path) => [resolveUrl(path), downloadFile(path)]),
  );
  // Pyodide loads its files only through `fetch`.
  Object.assign(self, { fetch: (/** @type {URL} */ url) => downloads.get(String(url)) });
  const [loader, runtime] = await Promise.all([
    import(`${PYODIDE_PATH}pyodide.js`),
    import(`${PYODIDE_PATH}pyodide.asm.js`),
    ...downloads.values(),
  ]);
  const [pyodide, gameArchive] = await Promise.all([
    /** @type {import("./pyodide").PyodideLoader} */ (loader).loadPyodide({
      indexURL: resolveUrl(PYODIDE_PATH),
      createPyodideModule: runtime.default,
      stdLibURL: resolveUrl("library.zip"),
    }),
    fetch(resolveUrl("game.zip")).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(gameArchive, "zip");
  // Imports create no garbage, so collection during them would only slow the startup.
  pyodide.runPython("import gc; gc.disable()");
  const bridge = pyodide.pyimport("gaygordons.web.site.bridge");
  pyodide.runPython("gc.freeze(); gc.enable()");
  return { bridge, storage: new IndexedDbSync(pyodide.FS, bridge) };
}

/** @param {Awaited<ReturnType<typeof startPython>>} python */
function listenForCalls({ bridge, storage }) {
  /** @param {WorkerCall} call */
  async function executeCall({ name, args }) {
    const callFunction = () => bridge[name](...args);
    try {
      const returnValue =
        name === "run_task" ? callFunction() : await storage.runInTransaction(callFunction);
      const result = typeof returnValue === "object" ? convertBytes(returnValue) : returnValue;
      postToPage({ reply: { result, saveError: storage.saveError } });
    } catch (error) {
      postToPage({ exception: String(error) });
    }
  }

  /** Calls run serially, after the downloads are cached. @type {Promise<unknown>} */
  let lastCall = Promise.all(cacheWrites);
  addEventListener("message", ({ data }) => {
    lastCall = lastCall.then(() => executeCall(data));
  });
  postToPage({ fraction: 1 });
}

/** @param {import("./pyodide").PythonBytes} proxy */
function convertBytes(proxy) {
  const bytes = proxy.toJs();
  proxy.destroy();
  return bytes;
}

startPython().then(listenForCalls, reportStartupFailure);
