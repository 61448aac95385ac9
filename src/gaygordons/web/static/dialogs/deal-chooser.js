// Dialog that selects a deal by grade, number or date, under any rules.

/** @import { DealKind } from "../messages.js" */
/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement, hasPhysicalKeyboard } from "../dom.js";
import { guide, view } from "../request-queue.js";
import { createDiv, createField, createForm, createNote, SegmentedControl } from "./components.js";
import { createRulesField } from "./rules-field.js";

/** @param {ModalDialog} dialog */
export function renderDealChooser(dialog) {
  const rulesField = createRulesField();
  const kindControl = new SegmentedControl("How hard?", Object.entries(guide.deal_kinds));
  const numberInput = createElement("input", { inputmode: "numeric", autocomplete: "off" });
  // Undefined until clicked: sending `kind` ends a new player's default of easy deals.
  /** @type {DealKind | undefined} */
  let kind;

  kindControl.value = view.deal_kind;
  for (const radio of kindControl.radios) {
    radio.addEventListener("click", () => {
      kind = /** @type {DealKind} */ (radio.value);
      numberInput.value = "";
    });
  }
  numberInput.addEventListener("input", () => {
    kindControl.value = numberInput.value.trim() ? "" : (kind ?? view.deal_kind);
  });

  // Rules that were never displayed are not a choice, so they must not replace today's cards.
  let wereRulesShown = rulesField.element.open;
  rulesField.element.addEventListener("toggle", () => {
    // On a small phone, the options would otherwise open behind the sticky footer.
    if (!wereRulesShown) rulesField.element.scrollIntoView({ block: "nearest" });
    wereRulesShown = true;
  });

  /** @param {string | null | undefined} buttonName */
  function handleSubmit(buttonName) {
    const rules = rulesField.getRulesText();
    if (buttonName === "daily")
      return dialog.submitCommand({ action: "daily", ...(wereRulesShown && { rules }) });
    const selection = numberInput.value.trim() ? { number: numberInput.value } : { kind };
    return dialog.submitCommand({ action: "deal", rules, ...selection });
  }

  const dealFields = createDiv(
    "dialog-content",
    createDiv("stack", kindControl.element, createNote(guide.grade_note)),
    createField("Or a deal's number", numberInput),
  );
  const dealForm = createForm(handleSubmit, createDiv("columns", dealFields, rulesField.element));
  dealForm.id = "deal-form";
  const dealButton = createElement("button", { form: dealForm.id, class: "primary" }, "Deal");
  const dailyButton = createElement("button", { form: dealForm.id, name: "daily" }, "Today's deal");
  dialog.setContent(dealForm);
  dialog.appendToFooter(createDiv("row", dealButton, dailyButton));
  if (hasPhysicalKeyboard()) numberInput.focus();
}
