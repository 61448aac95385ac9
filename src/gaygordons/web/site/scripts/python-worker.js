// The page's proxy for one Python worker. Replies arrive in call order.

import { isIos } from "./ios.js";

/**
 * @typedef {string | boolean | Uint8Array<ArrayBuffer> | ArrayBuffer | undefined} WorkerValue
 * @typedef {{ name: string, args: WorkerValue[] }} WorkerCall
 * @typedef {{ result: WorkerValue, saveError: import("./indexeddb-sync.js").SaveError }} WorkerReply
 * @typedef {{ fraction?: number, failure?: string, reply?: WorkerReply, exception?: string }} WorkerMessage
 */

export class BackendError extends Error {}

// A download can stall without ever failing.
const STALL_TIMEOUT_MS = 60_000;
const WORKER_URL = new URL("worker.js", import.meta.url);

// Safari freezes a page in the back/forward cache. A worker frozen during a transaction would
// block every other page's, so it is terminated, and a restored page reloads.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export class PythonWorker {
  #worker = new Worker(WORKER_URL, { type: "module", name: isIos() ? "ios" : "" });
  /** @type {{ resolve: (reply: WorkerReply) => void, reject: (error: Error) => void }[]} */
  #pendingCalls = [];

  /**
   * Resolves when Python can take calls.
   * @param {(fraction: number) => void} [onProgress]
   */
  static async start(onProgress = () => {}) {
    const instance = new PythonWorker();
    const worker = instance.#worker;
    window.addEventListener("pagehide", ({ persisted }) => persisted && worker.terminate());
    let stallTimer = 0;
    try {
      await new Promise((resolve, reject) => {
        const resetStallTimer = () => {
          clearTimeout(stallTimer);
          stallTimer = setTimeout(reject, STALL_TIMEOUT_MS, "no progress");
        };
        worker.onerror = reject;
        worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
          resetStallTimer();
          if (data.fraction === undefined) reject(data.failure);
          else if (data.fraction < 1) onProgress(data.fraction);
          else resolve(null);
        };
        resetStallTimer();
      });
    } catch (cause) {
      worker.terminate();
      console.warn("Python did not start:", cause);
      throw new BackendError("The game could not be downloaded. Check your connection.", { cause });
    } finally {
      clearTimeout(stallTimer);
    }
    worker.onmessage = ({ data }) => instance.#handleMessage(data);
    return instance;
  }

  /**
   * @param {string} name A function of bridge.py.
   * @param {WorkerValue[]} args
   * @returns {Promise<WorkerReply>}
   */
  call(name, ...args) {
    this.#worker.postMessage({ name, args });
    return new Promise((resolve, reject) => this.#pendingCalls.push({ resolve, reject }));
  }

  /** @param {WorkerMessage} message */
  #handleMessage({ reply, exception }) {
    const pendingCall = this.#pendingCalls.shift();
    if (reply) return pendingCall?.resolve(reply);
    console.error(exception);
    pendingCall?.reject(new BackendError("The game has met a fault of its own. Reload the page."));
  }
}
