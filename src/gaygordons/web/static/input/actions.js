// Dispatches a button's or key's action: opens a dialog, or sends a command to the backend.

/** @import { Action } from "../messages.js" */
/** @import { DialogName } from "../dialogs/modal-dialog.js" */

import { createButton } from "../dialogs/components.js";
import { renderDealChooser } from "../dialogs/deal-chooser.js";
import { renderHelpDialog } from "../dialogs/help.js";
import { renderMenuDialog } from "../dialogs/menu.js";
import { ModalDialog } from "../dialogs/modal-dialog.js";
import { renderSettingsDialog } from "../dialogs/settings.js";
import { enqueueInput } from "../request-queue.js";

/** @typedef {(dialog: ModalDialog, dispatch: (name: Action | DialogName) => void) => unknown} DialogRenderer */

/**
 * Each dialog's title and renderer loader. The larger, rarely used dialogs are imported lazily.
 * @type {Record<DialogName, [string, () => DialogRenderer | Promise<DialogRenderer>]>}
 */
const DIALOGS = {
  menu: ["Menu", () => renderMenuDialog],
  choose: ["Choose a deal", () => renderDealChooser],
  help: ["How to play", () => renderHelpDialog],
  settings: ["Settings", () => renderSettingsDialog],
  learn: ["Learn", async () => (await import("../dialogs/learn.js")).renderLearnDialog],
  record: [
    "My games",
    async () => (await import("../dialogs/statistics.js")).renderStatisticsDialog,
  ],
  share: ["Share", async () => (await import("../dialogs/share.js")).renderShareDialog],
  result: ["Your result", async () => (await import("../dialogs/share.js")).renderResultDialog],
  backup: ["Back up", async () => (await import("../dialogs/backups.js")).renderBackupDialog],
  open: ["Open a game", async () => (await import("../dialogs/share.js")).renderImportDialog],
};

// The static site dispatches this before a new release replaces the files, so preload them all.
addEventListener("outdated", () => {
  Promise.allSettled(Object.values(DIALOGS).map(([, loadRenderer]) => loadRenderer()));
});

/**
 * @param {string} name
 * @returns {name is DialogName}
 */
const isDialogName = (name) => name in DIALOGS;

/**
 * `isRepeat` is true for a key auto-repeat. The action is dropped if earlier queued input removes
 * `button` from the document, as the first of two clicks on "Stop" does.
 * @param {Action | DialogName} name
 * @param {{isRepeat?: boolean, button?: Element}} options
 */
export function dispatchAction(name, { isRepeat = false, button } = {}) {
  if (!isDialogName(name))
    enqueueInput(
      () => (button?.isConnected ?? true) && { action: "execute", name, is_repeat: isRepeat },
    );
  else if (!isRepeat) openDialog(name);
}

/**
 * The dialog opens before its module loads, so that no input reaches the table meanwhile.
 * @param {DialogName} name
 */
async function openDialog(name) {
  const [title, loadRenderer] = DIALOGS[name];
  const dialog = new ModalDialog(name, title);
  const render = await dialog.awaitWithStatus(Promise.resolve(loadRenderer())).catch(() => null);
  if (render) return render(dialog, dispatchAction);
  // Browsers cache a failed module import, so only a reload can retry it.
  dialog.setContent(createButton("Reload the page", () => location.reload()));
  dialog.setStatus("This could not be loaded. Your games are safe.", "error");
}
