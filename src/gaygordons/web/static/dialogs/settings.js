// Settings dialog. Each control saves on change, and reverts if the save fails.

/** @import { Settings } from "../messages.js" */
/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement } from "../dom.js";
import { view } from "../request-queue.js";
import { createDiv, createToggle, SegmentedControl } from "./components.js";

/** @type {[keyof Settings, string][]} */
const TOGGLE_SETTINGS = [
  ["show_score", "Show the score"],
  ["show_clock", "Show the clock"],
  ["four_colours", "Four-colour pack"],
  ["sound", "Sound"],
  ["letter_keys", "Single-key shortcuts"],
];

/** @param {ModalDialog} dialog */
export function renderSettingsDialog(dialog) {
  const theme = new SegmentedControl("Colours", [
    ["system", "Automatic"],
    ["light", "Light"],
    ["dark", "Dark"],
  ]);
  theme.value = view.settings.theme;
  theme.element.addEventListener("change", async () => {
    await saveSettings(dialog, { theme: theme.value });
    theme.value = view.settings.theme;
  });
  const toggles = TOGGLE_SETTINGS.map(([name, label]) => createSettingToggle(dialog, name, label));
  dialog.setContent(theme.element, createDiv("divided-list", ...toggles));
}

/**
 * @param {ModalDialog} dialog
 * @param {keyof Settings} name
 * @param {string} label
 */
export function createSettingToggle(dialog, name, label) {
  const checkbox = createElement("input", { type: "checkbox" });
  checkbox.checked = Boolean(view.settings[name]);
  checkbox.addEventListener("change", async () => {
    await saveSettings(dialog, { [name]: checkbox.checked });
    checkbox.checked = Boolean(view.settings[name]);
  });
  return createToggle(label, checkbox);
}

/**
 * @param {ModalDialog} dialog
 * @param {Record<string, string | boolean>} settings
 */
async function saveSettings(dialog, settings) {
  const request = /** @type {const} */ ({ action: "configure", settings });
  const { rejection } = await dialog.sendRequest(request, "Not saved yet…");
  if (rejection) dialog.setStatus(`Not saved. ${rejection.text}`, "error");
  // Repeat `view.notice`, which may report a storage failure and is hidden by the dialog.
  else dialog.setStatus(view.notice);
}
