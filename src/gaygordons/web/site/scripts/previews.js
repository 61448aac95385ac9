// The preview: the view shown while Python loads. It is the last game's view, or a first deal's.
//
// Pairs and Undo are predicted. They are queued in localStorage with the preview, so that they
// survive a reload, until play/game/queued_moves.py applies them.

import { predictView } from "../optimistic-update.js";
import { readLocalStorage, writeLocalStorage } from "./local-storage.js";
import { getMonotonicUnixTime, takeElapsedSeconds } from "./preview-clock.js";
import { VIEW_SCHEMA_HASH } from "./release.js";

/** @import { Card, Request, Table, View } from "../../static/messages.js" */

/**
 * @typedef {{ cards: string, table: Table }} InitialPosition As text, and for rendering.
 * @typedef {{ moves: [Card, Card][], seconds: number, made?: number, id?: number }} PendingStep As in
 *   queued_moves.py, plus a random `id`. Releases before 1.4 stored no `id`.
 * @typedef {{ shape: string, view: View, start: InitialPosition, steps: PendingStep[] }} Preview Later releases
 *   must still understand `start.cards` and `steps`.
 */

const PREVIEW_KEY = "gaygordons last view";
const REPLAYED_KEY = "gaygordons replayed steps";
const MAX_REPLAYED_IDS = 500;
const STORAGE_FAILED_MESSAGE =
  "Your moves cannot be stored until the game has loaded. Keep this page open.";
const HEADLINES = { pair: "", won: "You won!", stuck: "No more pairs." };
// A preview omits transient state, and the clock, which only Python can advance.
/** @satisfies {Partial<View>} */
const CLEARED_TRANSIENT_FIELDS = {
  selected_card: null,
  inspected_card: null,
  notice: "",
  announcement: "",
  event: null,
  rejection: null,
  time: null,
};
/** @satisfies {Partial<View>} */
const CLEARED_TASK_FIELDS = { task_id: null, is_busy: false, demo_delay: null };
/** @satisfies {Partial<View>} */
const CLEARED_MESSAGE_FIELDS = {
  headline: "",
  message: { text: "", short: "", typed: "" },
  buttons: [],
  status: null,
};

/** @type {Preview} */
let preview = readLocalStorage(PREVIEW_KEY);
/** The ids of the steps that this tab's Python has replayed, saved or not. @type {number[]} */
const replayedIds = [];

/** A view that was stored with another schema cannot be rendered. */
const getStoredView = () => (preview?.shape === VIEW_SCHEMA_HASH ? preview.view : null);

/**
 * @param {Record<string, View>} deals The first deals' views from previews.py, by deal number.
 * @param {boolean} isDeepLink Whether the URL names a game, which only Python can resolve.
 * @returns {View}
 */
export function getInitialView(deals, isDeepLink) {
  const choices = Object.entries(deals);
  const [number, view] = choices[Math.floor(Math.random() * choices.length)];
  if (!preview && !isDeepLink)
    storePreview({ view, start: { cards: `Deal: ${number}`, table: view.table } });
  const storedView = getStoredView();
  if (storedView && !isDeepLink) return storedView;

  const piles = view.table.piles.map(() => []);
  const text = `${isDeepLink ? "Your link" : "Your game"} will open once the game has loaded.`;
  return {
    ...view,
    ...CLEARED_TRANSIENT_FIELDS,
    settings: (storedView ?? view).settings,
    table: { ...view.table, piles, reserve: [null, null], exposed: [], keys: {} },
    title: "Loading…",
    layout_key: "",
    primer: "",
    score: null,
    message: { text, short: text, typed: text },
    buttons: [{ ...view.buttons[0], action: "help", label: "How to play" }],
  };
}

/**
 * Returns the view after a card press or Undo, or null if `request` must wait for Python.
 * @param {View} view
 * @param {Request} request
 * @returns {View | null}
 */
export function applyToPreview(view, request) {
  const name = request.action === "execute" ? request.name : request.action;
  const { exposed } = view.table;
  if (!exposed.length) return null;
  const { moves } = preview.steps[preview.steps.length - 1];
  if (name === "undo" && moves.length) return addPendingStep(moves.slice(0, -1));
  if (name === "put-down" || name === "escape") return { ...view, ...CLEARED_TRANSIENT_FIELDS };
  if (name !== "select_card" && name !== "play") return null;
  const nextView = predictView({ ...view, announcement: "", event: null }, request);
  const [first, second] = exposed.filter((card) => !nextView.table.exposed.includes(card));
  return first ? addPendingStep([...moves, [first, second]]) : nextView;
}

/**
 * @param {PendingStep["moves"]} moves The complete move list after the step.
 * @returns {View}
 */
function addPendingStep(moves) {
  const { view, start, steps } = preview;
  /** @type {View} */
  let nextView = { ...view, ...CLEARED_MESSAGE_FIELDS, table: start.table, step: moves.length };
  for (const pair of moves) nextView = predictView(nextView, { action: "play", pair });
  const { exposed, partners } = nextView.table;
  const hasPair = exposed.some((card) =>
    partners[card].some((partner) => exposed.includes(partner)),
  );
  const event = hasPair ? "pair" : exposed.length ? "stuck" : "won";
  nextView.headline = HEADLINES[event];
  nextView.primer = hasPair ? view.primer : "";
  nextView.score = view.score === null ? null : view.score + 2 * (nextView.step - view.step);
  nextView.toolbar = view.toolbar.map((button) => ({
    ...button,
    enabled: button.enabled || button.action === "undo",
  }));

  const seconds = takeElapsedSeconds();
  const step = { moves, seconds, made: getMonotonicUnixTime(), id: Math.random() };
  preview = { ...preview, view: nextView, steps: [...steps, step] };
  const notice = writeLocalStorage(PREVIEW_KEY, preview) ? "" : STORAGE_FAILED_MESSAGE;
  if (nextView.step < view.step)
    return { ...nextView, notice, announcement: "Put the last pair back." };
  return { ...nextView, notice, event, announcement: `Removed the pair. ${nextView.headline}` };
}

/** Returns the steps that no tab has replayed. Another tab may have stored more of them. */
export function getPendingMoves() {
  const ids = new Set([...replayedIds, ...(readLocalStorage(REPLAYED_KEY) ?? [])]);
  /** @type {Preview[]} */
  const previews = [preview, readLocalStorage(PREVIEW_KEY)].filter((candidate) => candidate?.steps);
  const candidates = previews.map(({ start, steps }) => {
    // The last replayed step stays, as the position that the next one was made on.
    const startIndex = steps.map(({ id }) => ids.has(id)).lastIndexOf(true);
    return { cards: start.cards, steps: steps.slice(Math.max(startIndex, 0)) };
  });
  return candidates.sort((first, second) => second.steps.length - first.steps.length).at(0);
}

/**
 * Keeps `steps` from being replayed again, when the player may have undone them.
 * @param {PendingStep[]} steps
 * @param {boolean} isSaved If false, other tabs and a reload must still replay them.
 */
export function markReplayed(steps, isSaved) {
  const ids = steps.flatMap(({ id }) => id ?? []);
  replayedIds.push(...ids);
  if (!isSaved || !ids.length) return;
  const savedIds = [...(readLocalStorage(REPLAYED_KEY) ?? []), ...ids];
  writeLocalStorage(REPLAYED_KEY, savedIds.slice(-MAX_REPLAYED_IDS));
}

/**
 * A new session omits a won game's result card until its solver tasks end. The preview has the card.
 * @param {View} view
 * @returns {View}
 */
export function addStoredResult(view) {
  const storedView = getStoredView();
  if (view.is_complete || view.result || view.mode !== "game" || !storedView?.result) return view;
  const isSameWin = view.layout_key === storedView.layout_key && !view.table.exposed.length;
  return isSameWin ? { ...view, result: storedView.result, buttons: storedView.buttons } : view;
}

export const countPreviewSteps = () => preview?.steps?.length ?? 0;

/**
 * Stores the current game as the next start's preview, which discards the queued steps.
 * @param {View} view A view whose game has been saved.
 * @param {() => Promise<{ view: View, start: InitialPosition }>} fetchPreview
 */
export async function updatePreview(view, fetchPreview) {
  if (view.mode !== "game" || !view.table.playable) return;
  const storedView = getStoredView();
  const isSameLayout =
    storedView?.layout_key === view.layout_key && storedView.rules === view.rules;
  // An explanation, a hint, a demo or planning belongs to this session, and is not restored.
  const hasSessionState =
    view.card_action !== "select" ||
    view.tone === "coach" ||
    view.page_label ||
    view.move_list.length !== view.step;
  if (isSameLayout && !hasSessionState) storePreview({ view, start: preview.start });
  else storePreview(await fetchPreview());
}

/** @param {{ view: View, start: InitialPosition }} game */
function storePreview({ view, start }) {
  const steps = [{ moves: view.move_list.flatMap(({ pair }) => (pair ? [pair] : [])), seconds: 0 }];
  const storedView = { ...view, ...CLEARED_TRANSIENT_FIELDS, ...CLEARED_TASK_FIELDS };
  const nextPreview = { shape: VIEW_SCHEMA_HASH, view: storedView, start, steps };
  if (JSON.stringify(nextPreview) !== JSON.stringify(preview))
    writeLocalStorage(PREVIEW_KEY, nextPreview);
  preview = nextPreview;
}
