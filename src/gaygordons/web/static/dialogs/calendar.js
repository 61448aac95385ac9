// Calendar of daily deals, with the current and best streaks.

/** @import { Dailies } from "../messages.js" */
/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement, setText } from "../dom.js";
import { formatCount, formatDate } from "../format.js";
import {
  createButton,
  createDiv,
  createNote,
  createParagraph,
  createSection,
} from "./components.js";

/**
 * @param {ModalDialog} dialog
 * @param {Dailies} dailies
 */
export function createCalendarSection(dialog, dailies) {
  const today = new Date(dailies.today);
  const monthLabel = createElement("b", { "aria-live": "polite" });
  const dayGrid = createDiv("days");
  const previousButton = createButton("‹", () => showMonth(monthsAgo + 1), {
    "aria-label": "Previous month",
  });
  const nextButton = createButton("›", () => showMonth(monthsAgo - 1), {
    "aria-label": "Next month",
  });
  let monthsAgo = 0;

  /** @param {number} months */
  function showMonth(months) {
    monthsAgo = Math.max(0, months);
    const month = listDaysOfMonth(today.getUTCFullYear(), today.getUTCMonth() - monthsAgo);
    const buttons = month.map((day) => createDayButton(dialog, dailies, day));
    // Column 1 is Monday, whereas getUTCDay() returns 0 for Sunday.
    buttons[0].style.gridColumn = String(new Date(month[0]).getUTCDay() || 7);
    const weekdayInitials = [..."MTWTFSS"].map((letter) =>
      createElement("small", { "aria-hidden": true }, letter),
    );
    dayGrid.replaceChildren(...weekdayInitials, ...buttons);
    setText(monthLabel, formatDate(month[0], { month: "long", year: "numeric" }));
    // Use aria-disabled, because a `disabled` button loses focus.
    nextButton.ariaDisabled = String(monthsAgo === 0);
  }
  showMonth(0);

  const streak = formatCount(dailies.streak, "day");
  const bestStreak = formatCount(dailies.best_streak, "day");
  return createSection(
    "Daily deals",
    dailies.best_streak > 0 && createParagraph(`Streak: ${streak}. Best: ${bestStreak}.`),
    createDiv("calendar", createDiv("month", previousButton, monthLabel, nextButton), dayGrid),
    createNote("Choose a day to play its deal, or to review your win."),
  );
}

/**
 * Return the dates as YYYY-MM-DD. `month` is zero-based; negative values reach earlier years.
 * @param {number} year
 * @param {number} month
 */
function listDaysOfMonth(year, month) {
  const length = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  return Array.from({ length }, (_, index) =>
    new Date(Date.UTC(year, month, index + 1)).toISOString().slice(0, 10),
  );
}

/**
 * @param {ModalDialog} dialog
 * @param {Dailies} dailies
 * @param {string} day
 */
function createDayButton(dialog, { days, today }, day) {
  const hasGame = day in days;
  const outcome = days[day] ? "won" : "unfinished";
  const states = [day === today && "today", hasGame && outcome].filter(Boolean);
  // Omit `rules`, so that an existing game for `day` opens under its own rules.
  const openDailyDeal = () => dialog.submitCommand({ action: "daily", day });
  const button = createButton(formatDate(day, { day: "numeric" }), openDailyDeal, {
    class: ["day", ...states].join(" "),
    "aria-label": [formatDate(day, { dateStyle: "long" }), ...states].join(", "),
  });
  button.disabled = day > today && !hasGame;
  return button;
}
