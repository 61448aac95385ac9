// Renders the toolbar, and the action buttons of the coach panel or of an explanation.

/** @import { ActionButton } from "../messages.js" */

import { createElement, getElement, reconcileChildren } from "../dom.js";
import { dispatchAction } from "../input/actions.js";
import { isDoublePress } from "../input/double-press.js";
import { guide, view } from "../request-queue.js";
import { createToolbarIcon } from "../table/card-svg.js";

export function renderToolbar() {
  renderButtons(getElement("mode-buttons"), view.toolbar, (spec) => [
    createToolbarIcon(spec.action),
    spec.label,
  ]);
  const planButton = getElement("mode-buttons").querySelector('[data-action="plan"]');
  if (planButton) planButton.ariaPressed = String(planButton.matches(".primary"));
}

/** An explanation's buttons replace the toolbar, which leaves the whole panel to its text. */
export function renderActionButtons() {
  const { buttons, is_explaining } = view;
  document.body.classList.toggle("explaining", is_explaining);
  getElement("page-buttons").dataset.page = view.page_label;
  renderButtons(getElement("action-buttons"), is_explaining ? [] : buttons, (spec) => [spec.label]);
  renderButtons(getElement("page-buttons"), is_explaining ? buttons : [], (spec) => [spec.label]);
}

/**
 * @param {HTMLElement} container
 * @param {readonly ActionButton[]} specs
 * @param {(spec: ActionButton) => (Node | string)[]} buildContent
 */
function renderButtons(container, specs, buildContent) {
  /** @param {ActionButton} spec */
  const buildButton = (spec) => {
    const attributes = { type: "button", "data-action": spec.action };
    const button = createElement("button", attributes, ...buildContent(spec));
    let isKeyRepeat = false;
    button.addEventListener("keydown", (event) => {
      isKeyRepeat = event.repeat;
    });
    button.addEventListener("click", (event) => {
      const isRepeatable = guide.repeatable_actions.some((action) => action === spec.action);
      const isRepeat = isRepeatable ? isKeyRepeat : isDoublePress(event);
      dispatchAction(spec.action, { button, isRepeat });
      isKeyRepeat = false;
    });
    const shortcut = guide.key_bindings.find(({ action }) => action === spec.action);
    if (shortcut) button.title = `${spec.label} (${shortcut.key.toUpperCase()})`;
    return button;
  };
  /** @param {ActionButton} spec */
  const getKey = ({ action, label }) => `${action} ${label}`;
  const buttons = reconcileChildren(container, specs, getKey, buildButton);
  for (const [index, { primary, enabled, collapsible }] of specs.entries()) {
    buttons[index].classList.toggle("primary", primary);
    buttons[index].classList.toggle("inactive", !enabled);
    buttons[index].classList.toggle("collapsible", collapsible);
  }
}

getElement("menu").prepend(createToolbarIcon("menu"));
getElement("menu").addEventListener("click", () => view && dispatchAction("menu"));
getElement("title").addEventListener("click", () => view && dispatchAction("choose"));
getElement("clock").addEventListener("click", () => dispatchAction("pause"));
