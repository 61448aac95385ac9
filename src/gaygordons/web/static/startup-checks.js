// Reports why the page cannot start. This is a classic script, because it must run in old browsers.
// If this file fails to load, index.html shows its own fallback message.

{
  /** @param {string} id */
  const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @param {string} text */
  const showFatalError = (text) => {
    getElement("fatal-error").textContent = text;
    document.body.classList.add("startup-failed");
  };

  /** @param {Event} event */
  const handleLoadError = ({ target }) => {
    if (target !== window && !(target instanceof HTMLScriptElement)) return;
    showFatalError(
      "A part of the game did not load. Check your connection, and open the game again.",
    );
  };

  // The most recent browser features that the page and Pyodide require.
  const REQUIRED_CSS_FEATURES = [
    "color: color-mix(in lab, red, red)",
    "height: 1lh",
    "selector(:has(a))",
  ];
  const isBrowserSupported =
    "CompressionStream" in window &&
    "ariaLabel" in Element.prototype &&
    REQUIRED_CSS_FEATURES.every((feature) => CSS.supports(feature));

  if (location.protocol === "file:") {
    showFatalError(
      "Gay Gordons cannot be opened as a file. Run gaygordons, or put this folder on a web host" +
        " and open its address.",
    );
  } else if (!isBrowserSupported) {
    showFatalError(
      "This browser is too old for Gay Gordons. Update it, or on an iPhone or iPad update iOS." +
        " The game needs Safari 16.4, Chrome 112, Firefox 121 or later.",
    );
  } else {
    getElement("title-text").textContent = "Dealing…";
    addEventListener("error", handleLoadError, true);
    addEventListener("started", () => {
      removeEventListener("error", handleLoadError, true);
      // Any earlier error came from other code, such as a browser extension.
      document.body.classList.remove("startup-failed");
    });
  }
}
