// Non-blocking animations. Only sprites (copies of cards) move: the card element is at its final
// position immediately, and accepts input while it is still transparent.

/** @import { Card } from "../messages.js" */
/** @import { Geometry } from "./geometry.js" */

import { createElement, getElement } from "../dom.js";
import { createCardFace } from "./cards.js";
import { getDiscardTopRect } from "./discard-pile.js";

/** @typedef {{left: number, top: number, width: number}} CardRect In viewport coordinates. */

const WIN_ANIMATION_CARDS = "KH QS KC QD KD QC KS QH JH JS JD JC".split(" ");
const WIN_KEYFRAME_COUNT = 64;
// The duration of one sprite's entry, the delay between two sprites, and the duration of a pair's
// exit.
const [CARD_ENTER_MS, ENTER_STAGGER_MS, PAIR_EXIT_MS] = [320, 50, 620];

const animationLayer = getElement("animation-layer");
const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");
/** The animations of the latest deal or undo. @type {Animation[]} */
let enterAnimations = [];

/**
 * Animate dealt or restored `cards` from the discard pile. There is one sprite per stack, because
 * each running animation costs a style recalculation per frame.
 * @param {Map<Card, HTMLElement>} cards
 */
export function animateCardsIn(cards) {
  if (reducedMotionQuery.matches || !cards.size) return;
  finishEnterAnimations();
  // This precedes the first measurement, so that no face is laid out until its sprite arrives.
  for (const element of cards.values()) element.classList.add("entering");
  const discardRect = getDiscardTopRect();
  const targets = [...cards].map(([card, element]) => ({
    card,
    element,
    rect: element.getBoundingClientRect(),
  }));
  const stacks = new Set(targets.map(({ element }) => element.parentElement));
  enterAnimations = [...stacks].map((stack, index) => {
    const stackTargets = targets.filter(({ element }) => element.parentElement === stack);
    const [{ rect: to }] = stackTargets;
    const copies = stackTargets.map(({ card, rect }) => {
      // More than two cards are animated face down, since a card back renders much faster.
      const copy =
        cards.size > 2 ? createElement("div", { class: "card back" }) : createCardFace(card);
      copy.style.translate = `${rect.left - to.left}px ${rect.top - to.top}px`;
      return copy;
    });
    const animation = animateSprite(
      createElement("div", { class: "card-group" }, ...copies),
      [createKeyframe(discardRect, to.width), createKeyframe(to, to.width)],
      { duration: CARD_ENTER_MS, delay: index * ENTER_STAGGER_MS, easing: "ease-out" },
    );
    animation.finished.then(() => {
      for (const { element } of stackTargets) element.classList.remove("entering");
    });
    return animation;
  });
}

/** Skip all running entry animations to their end. */
function finishEnterAnimations() {
  for (const animation of enterAnimations.splice(0)) animation.finish();
}

/**
 * Remove the elements of `cards`, and animate sprites that converge and move to the discard pile.
 * @param {Map<Card, HTMLElement>} cards
 * @param {HTMLElement[]} cardBacks The new discard pile elements, hidden until the end.
 * @param {number} width The width of a card.
 */
export function animateCardsOut(cards, cardBacks, width) {
  const startRects = [...cards.values()].map((element) => element.getBoundingClientRect());
  for (const element of cards.values()) element.remove();
  if (reducedMotionQuery.matches || !cards.size) return;
  finishEnterAnimations();
  const discardRect = getDiscardTopRect();
  /** @param {"left" | "top"} side */
  const getMeanCoordinate = (side) =>
    startRects.reduce((sum, rect) => sum + rect[side], 0) / startRects.length;
  for (const [index, card] of [...cards.keys()].entries()) {
    const direction =
      Math.sign(startRects[index].left - getMeanCoordinate("left")) || (index ? 1 : -1);
    const meetingRect = {
      left: getMeanCoordinate("left") + 0.34 * direction * width,
      top: getMeanCoordinate("top"),
      width,
    };
    const meetingKeyframe = createKeyframe(meetingRect, width, 7 * direction);
    const keyframes = [
      { ...createKeyframe(startRects[index], width), easing: "ease-out" },
      { ...meetingKeyframe, offset: 0.36 },
      { ...meetingKeyframe, offset: 0.5, easing: "ease-in-out" },
      { ...createKeyframe(discardRect, width), offset: 0.92 },
      { ...createKeyframe(discardRect, width), opacity: 0 },
    ];
    animateSprite(createCardFace(card), keyframes, { duration: PAIR_EXIT_MS });
  }
  for (const cardBack of cardBacks) cardBack.animate({ opacity: [0, 0] }, 0.9 * PAIR_EXIT_MS);
}

/**
 * Return the keyframe that maps a sprite of `width` onto `rect`.
 * @param {CardRect} rect
 * @param {number} width
 */
function createKeyframe({ left, top, width: targetWidth }, width, degrees = 0) {
  // The transform origin is the sprite's centre.
  const [x, y] = [left + (targetWidth - width) / 2, top + 0.7 * (targetWidth - width)];
  const transform = `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${targetWidth / width})`;
  return { transform, opacity: 1 };
}

/**
 * @param {HTMLElement} sprite
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
function animateSprite(sprite, keyframes, timing) {
  const animation = animationLayer.appendChild(sprite).animate(keyframes, timing);
  animation.onfinish = () => sprite.remove();
  return animation;
}

/**
 * Animate the court cards in rotating pairs along an ellipse.
 * @param {Geometry} geometry The sprites stay in its `pileArea`, so they do not cover the coach.
 */
export function startWinAnimation({ pileArea, cardWidth, isReserveVertical }) {
  stopWinAnimation();
  if (reducedMotionQuery.matches) return;
  const tableRect = getElement("table").getBoundingClientRect();
  const width = Math.min(cardWidth, pileArea.width / 6, pileArea.height / 4.5);
  const radiusX = Math.min(pileArea.width / 2 - 1.1 * width, 4 * width);
  const radiusY = Math.min(pileArea.height / 2 - width, 3.2 * width);
  // A vertical reserve shifts the piles to the right, so centre on the table instead.
  const centreX =
    tableRect.left + (isReserveVertical ? tableRect.width / 2 : pileArea.left + pileArea.width / 2);
  const centreY = tableRect.top + pileArea.top + pileArea.height / 2;
  for (const [index, card] of WIN_ANIMATION_CARDS.entries()) {
    const keyframes = Array.from({ length: WIN_KEYFRAME_COUNT + 1 }, (_, frameIndex) => {
      const orbitAngle =
        2 * Math.PI * (frameIndex / WIN_KEYFRAME_COUNT + Math.floor(index / 2) / 6);
      const spinAngle = 2 * Math.PI * (frameIndex / 16 + index / 2);
      const left =
        centreX + radiusX * Math.cos(orbitAngle) + width * (0.5 * Math.cos(spinAngle) - 0.5);
      const top =
        centreY - radiusY * Math.sin(orbitAngle) + width * (0.17 * Math.sin(spinAngle) - 0.7);
      const opacity = Math.min(1, frameIndex / 4, (WIN_KEYFRAME_COUNT - frameIndex) / 8);
      return {
        ...createKeyframe({ left, top, width }, cardWidth, 10 * Math.sin(spinAngle)),
        opacity,
      };
    });
    // The delay lets the last pair's exit animation play first.
    const sprite = createCardFace(card);
    sprite.classList.add("win-sprite");
    animateSprite(sprite, keyframes, { duration: 4200, delay: 0.7 * PAIR_EXIT_MS });
  }
}

export function stopWinAnimation() {
  for (const sprite of animationLayer.querySelectorAll(".win-sprite")) sprite.remove();
}

// A click or a key stops the win animation. The result panel covers the table and gets the click.
getElement("coach").addEventListener("click", stopWinAnimation);
addEventListener("pointerdown", finishEnterAnimations);
addEventListener(
  "keydown",
  (event) => {
    // The result panel's focused button is invisible during the animation, so do not activate it.
    const hiddenButton = document.querySelector("#table:has(.win-sprite) .result :focus");
    if (hiddenButton && (event.key === "Enter" || event.key === " ")) event.preventDefault();
    if (!event.repeat) stopWinAnimation();
    finishEnterAnimations();
  },
  { capture: true },
);
