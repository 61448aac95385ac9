// Menu dialog: toolbar overflow buttons, navigation to other dialogs, and coach actions.

/** @import { Action } from "../messages.js" */
/** @import { DialogName, ModalDialog } from "./modal-dialog.js" */

import { createSvgElement } from "../dom.js";
import { view } from "../request-queue.js";
import { createButton, createDiv, createNote, createSection } from "./components.js";
import { createSettingToggle } from "./settings.js";

/** @typedef {Action | DialogName} MenuEntry */

/** [entry, label, SVG path in a 24 x 24 view box]. @type {[MenuEntry, string, string][]} */
const NAVIGATION_ENTRIES = [
  ["choose", "Choose a deal", "M9 3h11v15H9zM6 6.5H4V21h11"],
  ["daily", "Today's deal", "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4M9 15l2 2l4-4"],
  ["learn", "Learn", "M12 6Q8 3 3 5v14q5-2 9 1q4-3 9-1V5q-5-2-9 1v14"],
  ["record", "My games", "M3 20h18M6 16v-4M12 16V8M18 16V4"],
  ["share", "Share", "M12 15V3M8 7l4-4l4 4M7 11H5v10h14V11h-2"],
  ["open", "Open a game", "M3 19V5h6l2 2h8v4M3 19l3-8h16l-3 8z"],
  ["help", "How to play", "M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 19.5v.1"],
  ["settings", "Settings", "M3 7h18M3 17h18M9 4v6M15 14v6"],
];

/** @type {[Action, string][]} */
const COACH_ENTRIES = [
  ["rewind", "Back to my mistake"],
  ["why", "Why is it lost?"],
  ["show", "Show me"],
  ["review", "Review"],
];

/** @param {string} pathData */
function createMenuIcon(pathData) {
  const path = createSvgElement("path", { d: pathData });
  return createSvgElement("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/** @param {MenuEntry} name */
const isInToolbar = (name) =>
  document.querySelector(`#toolbar [data-action="${name}"]`)?.clientWidth;

/**
 * @param {ModalDialog} dialog
 * @param {(name: MenuEntry) => void} onSelect Called after the menu closes.
 */
export function renderMenuDialog(dialog, onSelect) {
  /**
   * @param {MenuEntry} name
   * @param {(Node | string)[]} label
   */
  function createEntryButton(name, ...label) {
    const handleClick = () => {
      dialog.close();
      onSelect(name);
    };
    return createButton(label, handleClick, { "data-action": name });
  }

  const { unavailable_actions } = view.help;
  const overflowButtons = view.toolbar.filter(({ action }) => !isInToolbar(action));
  const toolbarButtons = overflowButtons.map(({ action, label }) =>
    createEntryButton(action, label),
  );
  const navigationButtons = NAVIGATION_ENTRIES.map(([name, label, iconPath]) =>
    createEntryButton(name, createMenuIcon(iconPath), label),
  );
  const coachEntries = COACH_ENTRIES.filter(([name]) => !unavailable_actions.includes(name));
  const coachButtons = coachEntries.map(([name, label]) => createEntryButton(name, label));
  const coachSection = createSection(
    "Coach",
    createDiv("button-grid", ...coachButtons),
    createSettingToggle(dialog, "live_status", "Warn me when I go wrong"),
    !unavailable_actions.includes("hint") &&
      createNote("With the coach's help, a win earns one star."),
  );
  const navigationColumn = createDiv(
    "stack",
    toolbarButtons.length > 0 && createDiv("row", ...toolbarButtons),
    createDiv("navigation-grid", ...navigationButtons),
  );
  // The other modes have their coach actions in the toolbar.
  dialog.setContent(createDiv("columns", navigationColumn, view.mode === "game" && coachSection));
}
