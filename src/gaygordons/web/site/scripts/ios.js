// iOS 18 supports WebAssembly garbage collection (wasm-gc), but crashes when Pyodide uses it:
// https://github.com/pyodide/pyodide/issues/5428. Pyodide has a fallback if compilation fails.

// Matches an export of each of Pyodide's two wasm-gc modules.
const GC_EXPORT_PATTERN = /JsvError_Check|trampoline_call/;

/** Main thread only: an iPad's user agent is a Mac's, and a worker has no `maxTouchPoints`. */
export function isIos() {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
}

/** A worker calls this before it imports Pyodide. */
export function disableWasmGc() {
  /** @param {any} bytes */
  function rejectGcModule(bytes) {
    if (GC_EXPORT_PATTERN.test(new TextDecoder().decode(bytes)))
      throw new WebAssembly.CompileError();
    return bytes;
  }
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(rejectGcModule(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => new Module(rejectGcModule(bytes)),
  });
}
