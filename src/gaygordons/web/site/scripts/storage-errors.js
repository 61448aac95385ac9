// Messages for failures to save to IndexedDB.

/** @import { ApiResponse } from "../../static/messages.js" */

export const SAVE_ERROR_MESSAGES = {
  refused: "This browser refuses to store games. You can play on, but closing the page loses them.",
  full: "This browser's storage is full. You can play on, and saving resumes once there is room.",
};

const COPY_KEPT_SUFFIX = "is kept as a copy, which you can get from My games.";
export const SYNC_NOTICES = {
  erased: "This browser erased your saved games. This tab still had a copy, and has put it back.",
  recreated: `This browser erased your saved games. What this tab still had ${COPY_KEPT_SUFFIX}`,
  conflict: `Another tab has saved since this one could. What you played here meanwhile ${COPY_KEPT_SUFFIX}`,
};

/**
 * Converts `saveError` to a rejection for a dialog to show, because dialogs cover the notice.
 * @param {ApiResponse} response
 * @param {import("./indexeddb-sync.js").SaveError} saveError
 * @returns {ApiResponse}
 */
export function rejectIfUnsaved(response, saveError) {
  if (!saveError || response.rejection) return response;
  const cause = saveError === "full" ? "this browser's storage is full" : "this browser refuses";
  const text = `That was not stored: ${cause}. Until it is, it holds in this tab only.`;
  return { ...response, rejection: { reason: text, text, line: null, is_storage_error: true } };
}
