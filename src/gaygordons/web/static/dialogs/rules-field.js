// Form field that selects the rules by preset or by individual option.

import { capitalizeFirstLetter } from "../format.js";
import { guide, view } from "../request-queue.js";
import { createDetails, createDiv, createNote, SegmentedControl } from "./components.js";

/**
 * Return the element and two accessors: `getOptions` gives the values in the format of
 * `initialOptions`, and `getRulesText` gives them in game text syntax.
 */
export function createRulesField(initialOptions = view.rule_options) {
  const presetNames = Object.keys(guide.presets);
  const presetControl = new SegmentedControl(
    "Rules",
    presetNames.map((name) => [name, capitalizeFirstLetter(name)]),
  );
  const options = guide.rule_choices.map(({ option, name, values }) => ({
    option,
    control: new SegmentedControl(name, values),
  }));
  const getOptions = () =>
    Object.fromEntries(options.map(({ option, control }) => [option, control.value]));
  /** @param {Record<string, string>} values */
  const formatOptions = (values) =>
    options.map(({ option }) => `${option}=${values[option]}`).join(" ");

  /** @param {Record<string, string>} values */
  function setOptions(values) {
    for (const { option, control } of options) control.value = values[option];
    presetControl.value =
      presetNames.find((name) => formatOptions(guide.presets[name]) === formatOptions(values)) ??
      "";
  }

  const optionFields = createDiv("stack", ...options.map(({ control }) => control.element));
  const element = createDetails(
    "Change the rules",
    presetControl.element,
    createNote("David Parlett, the game's inventor, plays by stricter rules."),
    optionFields,
    createNote("With the Jack swap, a pile dealt three Jacks trades one for a reserve card."),
  );
  presetControl.element.addEventListener("change", () =>
    setOptions(guide.presets[presetControl.value]),
  );
  optionFields.addEventListener("change", () => setOptions(getOptions()));
  setOptions(initialOptions);
  element.open = presetControl.value !== "standard";
  return { element, getOptions, getRulesText: () => formatOptions(getOptions()) };
}
