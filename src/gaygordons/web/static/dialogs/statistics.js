// Statistics dialog ("My games"): totals, skill chart, calendar, past games and backups.

/** @import { ApiResponse, Record as PlayerRecord, Tally } from "../messages.js" */
/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement } from "../dom.js";
import { capitalizeFirstLetter, formatCount, formatDuration, formatNumber } from "../format.js";
import { createBackupSection } from "./backups.js";
import { createCalendarSection } from "./calendar.js";
import { createSkillChart } from "./chart.js";
import { createDetails, createDiv, createNote } from "./components.js";
import { createPastGamesSection } from "./past-games.js";

const SUMMARY_STATISTICS = ["Played", "Won", "Three stars", "Best time"];

/** @param {ModalDialog} dialog */
export function renderStatisticsDialog(dialog) {
  const loadStatistics = () => dialog.loadContent("record", buildContent);

  /**
   * @param {PlayerRecord} record
   * @param {ApiResponse} response
   */
  function buildContent(record, { copies }) {
    const summary = createStatisticsGrid(record.total, SUMMARY_STATISTICS);
    const calendar = createCalendarSection(dialog, record.dailies);
    return [
      createDiv("stack", summary, createDetailedStatistics(record)),
      createDiv("columns", calendar, createSkillChart(record.progress)),
      createPastGamesSection(dialog, record.past),
      createBackupSection(dialog, copies ?? [], loadStatistics),
    ];
  }
  loadStatistics();
}

/** @param {PlayerRecord} record */
function createDetailedStatistics({ total, groups, unwinnable }) {
  const names = groups.map(({ rules_name, grade }) =>
    capitalizeFirstLetter(grade ? `${rules_name}: ${grade}` : rules_name),
  );
  const options = ["All games", ...names].map((name) => createElement("option", {}, name));
  const groupSelect = createElement("select", {}, ...options);
  groupSelect.ariaLabel = "Figures by rules and grade";
  const gridContainer = createDiv("stack", createStatisticsGrid(total));
  groupSelect.addEventListener("change", () => {
    const tally = groups[groupSelect.selectedIndex - 1]?.tally ?? total;
    gridContainer.replaceChildren(createStatisticsGrid(tally));
  });
  const exclusionNote = ` Not counted: ${formatCount(unwinnable, "deal")} that nobody could win.`;
  const note = createNote(`The times are of wins without help.${unwinnable ? exclusionNote : ""}`);
  const hasGames = total.played + unwinnable > 0;
  return hasGames && createDetails("More figures", groupSelect, gridContainer, note);
}

/**
 * @param {Tally} tally
 * @param {string[]} [names] Labels of the statistics to include; all by default.
 */
function createStatisticsGrid(tally, names) {
  const statistics = Object.entries({
    Played: formatNumber(tally.played),
    Won: formatNumber(tally.won),
    "Wins in a row": formatNumber(tally.streak),
    "Three stars": formatNumber(tally.won_clean),
    "Two stars": formatNumber(tally.won_unaided - tally.won_clean),
    "One star": formatNumber(tally.won - tally.won_unaided),
    "Most in a row": formatNumber(tally.best_streak),
    "Best time": formatDuration(tally.best_time),
    "Median time": formatDuration(tally.median_time),
  });
  const items = statistics
    .filter(([name]) => names?.includes(name) ?? true)
    .map(([name, value]) =>
      createElement("div", {}, createElement("dt", {}, name), createElement("dd", {}, value)),
    );
  return createElement("dl", { class: "statistics-grid" }, ...items);
}
