// Suppresses unintended presses in the capture phase, before other listeners receive them.
//
// There are two cases: a touch bounce from an unsteady finger, and the second half of a double
// click, tap or Enter whose first half changed the target (by opening a dialog, exposing a card or
// replacing a button).

/**
 * @typedef {object} Press
 * @property {Event} downEvent
 * @property {Element | string | null} firstTarget The target of the first consecutive press.
 * @property {boolean} isSecond Whether it continues a double press, or is a key auto-repeat.
 * @property {boolean} isUnintended
 * @property {boolean} [isBounce]
 */

const CONTROL_SELECTOR = "[data-card], button, a, label, input, select, textarea, summary";
// The maximum interval and distance between the presses of a double tap or key press. A mouse uses
// `event.detail` instead.
const [DOUBLE_PRESS_MS, DOUBLE_PRESS_RADIUS_PX] = [400, 24];
// A repeated touch is a bounce if it is faster than a finger can tap. These are the minimum
// intervals from the previous pointerup to a deliberate tap's pointerdown, and to its pointerup.
const [MIN_TAP_GAP_MS, MIN_TAP_PERIOD_MS] = [40, 125];
const MAX_PRESS_COUNT = 32;

/** The most recent presses, newest first. @type {Press[]} */
let presses = [];
/** The dialog that was open at the latest keydown. @type {Element | null} */
let keyDownDialog = null;
/** @type {PointerEvent | undefined} */
let lastUpEvent;
let isMouseInput = false;

/**
 * Match by timestamp, since a busy page receives a tap's click after the next tap's pointer events.
 * @param {Event} event
 */
const findPress = (event) =>
  presses.find(({ downEvent }) => downEvent.timeStamp <= event.timeStamp);

/** @param {Event} event */
export const isUnintendedPress = (event) => Boolean(findPress(event)?.isUnintended);
/**
 * Whether the press that caused `event` is the second on the same target, or a key auto-repeat.
 * @param {Event} event
 */
export const isDoublePress = (event) =>
  Boolean(findPress(event)?.isSecond) && !isUnintendedPress(event);

/**
 * Whether both events come from the same input type and, for a finger or pen, the same location.
 * @param {Event} event
 * @param {Event | undefined} other
 */
function isSameSource(event, other) {
  if (!(event instanceof PointerEvent && other instanceof PointerEvent))
    return isActivationKey(event) && isActivationKey(other);
  const distance = Math.hypot(event.clientX - other.clientX, event.clientY - other.clientY);
  return event.pointerType === other.pointerType && distance < DOUBLE_PRESS_RADIUS_PX;
}

/** @param {Event | undefined} event */
const isActivationKey = (event) =>
  event instanceof KeyboardEvent && ["Enter", " "].includes(event.key);

/** @param {UIEvent} downEvent */
function recordPress(downEvent) {
  const { target: element, timeStamp, detail } = downEvent;
  const control = element instanceof Element ? element.closest(CONTROL_SELECTOR) : null;
  const target = control?.getAttribute("data-card") ?? control;
  const previous = presses.find(({ isBounce }) => !isBounce);
  const press = { downEvent, firstTarget: target, isSecond: false, isUnintended: false };
  if (previous) {
    const isSame = isSameSource(downEvent, previous.downEvent);
    const isRepeat = isSame && downEvent instanceof KeyboardEvent && downEvent.repeat;
    const isConsecutive =
      detail > 1 || (isSame && timeStamp - previous.downEvent.timeStamp < DOUBLE_PRESS_MS);
    // A press after a suppressed press is intentional, and counts as a first press.
    press.isSecond = isRepeat || (isConsecutive && !previous.isUnintended);
    if (press.isSecond) press.firstTarget = previous.firstTarget;
    press.isUnintended = target !== press.firstTarget;
  }
  presses = [press, ...presses].slice(0, MAX_PRESS_COUNT);
  return press;
}

/** @param {Event} event */
function suppressUnintendedEvent(event) {
  if (!isUnintendedPress(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * @template {keyof WindowEventMap} Name
 * @param {Name} name
 * @param {(event: WindowEventMap[Name]) => void} listener
 */
const addCaptureListener = (name, listener) => addEventListener(name, listener, { capture: true });

addCaptureListener("pointerdown", (event) => {
  document.body.classList.remove("keyboard-input");
  // A mouse press is recorded on mousedown, which has the click count.
  isMouseInput = event.pointerType === "mouse";
  if (isMouseInput) return;
  recordPress(event);
  suppressUnintendedEvent(event);
});

addCaptureListener("pointerup", (event) => {
  const press = findPress(event);
  if (press && lastUpEvent && isSameSource(press.downEvent, lastUpEvent)) {
    press.isBounce =
      press.downEvent.timeStamp - lastUpEvent.timeStamp < MIN_TAP_GAP_MS ||
      event.timeStamp - lastUpEvent.timeStamp < MIN_TAP_PERIOD_MS;
    press.isUnintended ||= press.isBounce;
  }
  lastUpEvent = event;
});

addCaptureListener("mousedown", (event) => {
  if (isMouseInput) recordPress(event);
  suppressUnintendedEvent(event);
});

addCaptureListener("keydown", (event) => {
  // Suppress auto-repeats after a dialog opens or closes.
  const dialog = document.querySelector("dialog[open]");
  if (!event.repeat) keyDownDialog = dialog;
  const press = recordPress(event);
  press.isUnintended ||= dialog !== keyDownDialog;
  document.body.classList.add("keyboard-input");
  suppressUnintendedEvent(event);
});

addCaptureListener("keyup", suppressUnintendedEvent);
// A click with `detail` 0 comes from a screen reader or a script, and has no preceding press.
addCaptureListener("click", (event) => event.detail > 0 && suppressUnintendedEvent(event));
addEventListener("click", (event) => {
  const press = findPress(event);
  if (press) press.isSecond = false;
});
