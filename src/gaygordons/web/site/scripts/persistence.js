// Offline installation, persistent storage, and the backup reminder for Safari's storage eviction.

import { isIos } from "./ios.js";
import { readLocalStorage, writeLocalStorage } from "./local-storage.js";

/** @import { View } from "../../static/messages.js" */

const INSTALL_INSTRUCTION = isIos() ? "Add to Home Screen, under Share" : "Add to Dock, under File";
const SAFARI_EVICTION_WARNING =
  "Safari erases your games after a week away. To keep them, back up, then choose" +
  ` ${INSTALL_INSTRUCTION}, and restore there.`;
const REMINDER_KEY = "gaygordons backup reminder";
// Counts of layouts played. The reminders' interval triples, up to the maximum.
const FIRST_THRESHOLD = 1;
const THRESHOLD_AFTER_BACKUP = 10;
const MAX_INTERVAL = 30;
// The page handles this action itself, so it is not in Python's `Action` type.
const BACKUP_BUTTON = {
  action: /** @type {any} */ ("backup"),
  label: "Back up",
  primary: false,
  enabled: true,
};

let hasRequestedPersistence = false;
/** The `getTableKey` value of the view that shows the reminder. */
let reminderTableKey = "";

// When a new release takes over, Chromium may stop sending an open page's requests to the service
// worker. The host no longer has this release's files, so the page loads its lazy modules first.
navigator.serviceWorker?.ready.then((registration) => {
  const notifyOutdated = () => dispatchEvent(new Event("outdated"));
  registration.addEventListener("updatefound", notifyOutdated);
  if (registration.installing || registration.waiting) notifyOutdated();
});

// The service worker reloads every page that has not registered as running the worker's release.
navigator.serviceWorker?.ready.then((registration) => {
  const registerPage = () => registration.active?.postMessage({ releaseUrl: document.baseURI });
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    // The promise never settles, so the lock is held until the page is unloaded.
    navigator.locks.request(data.lockName, { mode: "shared" }, () => new Promise(() => {}));
  });
  navigator.serviceWorker.addEventListener("controllerchange", registerPage);
  registerPage();
});

/** Installs the service worker. Plain HTTP has none, and the game then needs the network. */
export async function registerServiceWorker() {
  try {
    const registration = await navigator.serviceWorker?.register("../service-worker.js");
    registration?.active?.postMessage(document.baseURI);
  } catch (error) {
    console.warn("The game will not start offline:", error);
  }
}

/** A new release removes the old one's files from the host, so a retry could never succeed. */
export async function reloadIfReplaced() {
  const page = await fetch("../", { cache: "reload" })
    .then((response) => response.text())
    .catch(() => "");
  const latestRelease = page.match(/<base href="(release-\w+\/)">/)?.[1];
  if (latestRelease && !document.baseURI.endsWith(latestRelease)) location.reload();
}

/**
 * Firefox prompts the user for persistent storage, so the request waits for the first move.
 * @param {View} view
 */
export function requestPersistentStorage(view) {
  if (hasRequestedPersistence || view.event !== "pair") return;
  hasRequestedPersistence = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Counts each game, puzzle or lesson played since the last backup. Once the count has reached the
 * threshold, the next win, dead end or solved puzzle has a reminder, until the table changes.
 * @param {View} view
 * @returns {View}
 */
export function addBackupReminder(view) {
  if (!isSafariTab()) return view;
  if (view.event && view.event !== "refused" && view.mode !== "review") countPlay(view);
  if (hasEnded(view)) triggerReminderIfDue(view);
  if (reminderTableKey !== getTableKey(view)) {
    reminderTableKey = "";
    return view;
  }
  const notice = `${view.notice} ${SAFARI_EVICTION_WARNING}`.trim();
  const buttons = [...view.buttons.slice(0, 2), { ...view.buttons[0], ...BACKUP_BUTTON }];
  return { ...view, notice, buttons };
}

/** @returns {{ playCount: number, threshold: number, lastLayout: string }} */
function loadReminderState() {
  const defaults = { playCount: 0, threshold: FIRST_THRESHOLD, lastLayout: "" };
  return { ...defaults, ...readLocalStorage(REMINDER_KEY) };
}

/** @param {View} view The view after a pair. */
function countPlay(view) {
  const state = loadReminderState();
  if (view.layout_key === state.lastLayout) return;
  const playCount = state.playCount + 1;
  writeLocalStorage(REMINDER_KEY, { ...state, playCount, lastLayout: view.layout_key });
}

/**
 * A dead end with three buttons is excluded: "Back up" would replace one that is shown only once.
 * @param {View} view
 */
function hasEnded({ mode, event, tone, buttons }) {
  if (mode === "puzzle") return tone === "good";
  return mode === "game" && (event === "won" || (event === "stuck" && buttons.length < 3));
}

/** @param {View} view */
function triggerReminderIfDue(view) {
  const state = loadReminderState();
  if (state.playCount < state.threshold) return;
  reminderTableKey = getTableKey(view);
  const threshold = Math.min(3 * state.playCount, state.playCount + MAX_INTERVAL);
  writeLocalStorage(REMINDER_KEY, { ...state, threshold });
}

/** @param {View} view */
function getTableKey(view) {
  return `${view.mode} ${view.layout_key} ${view.table.exposed}`;
}

export function resetBackupReminder() {
  reminderTableKey = "";
  writeLocalStorage(REMINDER_KEY, { threshold: THRESHOLD_AFTER_BACKUP });
}

function isSafariTab() {
  // On iOS an installed page may not match the query: https://webkit.org/b/264218
  const isInstalled =
    matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");
  return navigator.vendor.startsWith("Apple") && !isInstalled;
}
