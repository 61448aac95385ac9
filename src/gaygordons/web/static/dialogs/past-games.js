// Paginated list of past games, with resume and review buttons.

/** @import { PastGame, PastGames } from "../messages.js" */
/** @import { ModalDialog } from "./modal-dialog.js" */

import { createElement } from "../dom.js";
import { capitalizeFirstLetter, formatCount, formatDate, formatDuration } from "../format.js";
import { createButton, createDiv, createNote, createSection } from "./components.js";

// Limit the initial rows, so that the backup section below is easy to reach.
const INITIAL_ROW_COUNT = 5;

/**
 * @param {ModalDialog} dialog
 * @param {PastGames} firstPage
 */
export function createPastGamesSection(dialog, firstPage) {
  if (!firstPage.games.length) return null;
  const warningNote = createNote(firstPage.warning);
  const list = createElement("ul", { class: "divided-list" });
  const olderButton = createButton("Older games", showOlderGames);
  let pendingGames = [...firstPage.games];
  let hasMore = firstPage.has_more;
  let lastGameId = 0;

  /** @param {number} count */
  function appendRows(count) {
    const games = pendingGames.splice(0, count);
    const rows = games.map((game) => createGameRow(dialog, game));
    list.append(...rows);
    lastGameId = games.at(-1)?.id ?? lastGameId;
    olderButton.hidden = !pendingGames.length && !hasMore;
    return rows;
  }

  async function showOlderGames() {
    if (!pendingGames.length) {
      const game = lastGameId;
      const response = await dialog.sendRequest({ action: "list_past_games", game });
      // Discard the response if a concurrent request has already appended this page.
      if (!response.older_games || game !== lastGameId) return;
      ({ games: pendingGames, has_more: hasMore } = response.older_games);
      warningNote.textContent ||= response.older_games.warning;
    }
    appendRows(pendingGames.length)[0]?.querySelector("button")?.focus();
  }

  appendRows(INITIAL_ROW_COUNT);
  return createSection("Past games", warningNote, list, olderButton);
}

/**
 * @param {ModalDialog} dialog
 * @param {PastGame} game
 */
function createGameRow(dialog, game) {
  /**
   * @param {"review" | "resume_game"} action
   * @param {string} label
   */
  function createActionButton(action, label) {
    const submitAction = () =>
      dialog.submitCommand({ action, game: game.id, checksum: game.checksum });
    return createButton(label, submitAction, { "aria-label": `${label}: ${game.title}` });
  }
  const details = [formatDate(game.date), game.grade, game.rules].filter(Boolean).join(" · ");
  const starAttributes = { role: "img", "aria-label": `Won, ${formatCount(game.stars, "star")}` };
  const stars = createElement("b", starAttributes, "★".repeat(game.stars).padEnd(3, "☆"));
  const resultLabel =
    game.result === "in hand" ? "Playing now" : capitalizeFirstLetter(game.result);
  const duration = formatDuration(game.seconds);
  const outcome = createDiv("outcome", game.stars ? stars : resultLabel, " · ", duration);
  const title = createElement("b", {}, game.title);
  return createElement(
    "li",
    { class: "past-game" },
    createDiv("row-label", title, createElement("small", {}, details), outcome),
    game.can_resume ? createActionButton("resume_game", "Carry on") : "",
    createActionButton("review", "Review"),
  );
}
