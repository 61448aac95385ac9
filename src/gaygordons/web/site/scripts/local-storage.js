// JSON values in localStorage, which may be blocked or full.

/** @param {string} key */
export function readLocalStorage(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether the write succeeded.
 * @param {string} key
 * @param {unknown} value
 */
export function writeLocalStorage(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
