// Renders the review timeline and the captions for winning and losing pairs.

/** @import { Card, JudgedPair } from "../messages.js" */

import { createElement, getElement, reconcileChildren } from "../dom.js";
import { enqueueInput, guide, view } from "../request-queue.js";
import { formatCard } from "../table/cards.js";

const timeline = getElement("timeline");
const slider = /** @type {HTMLInputElement} */ (getElement("slider"));
/** True while a slider change is queued but not yet sent. */
let isSeekPending = false;

export function renderReview() {
  const groups = [true, false]
    .map((wins) => view.judged_pairs.filter((choice) => choice.wins === wins))
    .filter((group) => group.length);
  const choices = getElement("choices");
  reconcileChildren(choices, groups, (group) => JSON.stringify(group), createChoiceCaption);

  const wasHidden = timeline.hidden;
  timeline.hidden = view.mode !== "review" || !view.move_list.length;
  if (timeline.hidden) return;
  const marks = view.move_list.map(({ mark }) => mark ?? "end");
  reconcileChildren(
    getElement("move-markers"),
    marks,
    (mark, index) => `${index} ${mark}`,
    (mark) => createElement("i", { class: mark }),
  );
  slider.max = String(marks.length - 1);
  if (!isSeekPending) slider.valueAsNumber = view.step;
  const { pair, label } = view.move_list[view.step];
  slider.ariaValueText = [pair ? `Move ${view.step + 1}` : "End", label].filter(Boolean).join(", ");
  if (wasHidden) slider.focus({ preventScroll: true });
}

/** @param {JudgedPair[]} group */
function createChoiceCaption(group) {
  const [{ wins }] = group;
  const heading = `${wins ? "Winning" : "Losing"} ${group.length > 1 ? "pairs" : "pair"}:`;
  const pairs = group.flatMap(({ pair }) => {
    const name = pair.map((card) => guide.card_names[card]).join(" with ");
    const labels = pair.map(createCardLabel);
    return [" ", createElement("span", { role: "img", "aria-label": name }, ...labels)];
  });
  return createElement("p", { class: wins ? "wins" : "loses" }, heading, ...pairs);
}

/** @param {Card} card */
const createCardLabel = (card) =>
  createElement("b", { class: `suit-${card[1]}` }, formatCard(card));

slider.addEventListener("input", () => {
  // Coalesce input events into one request, which reads the slider value when it is sent.
  if (isSeekPending) return;
  isSeekPending = true;
  enqueueInput(() => {
    isSeekPending = false;
    return { action: "step", step: slider.valueAsNumber };
  });
});
