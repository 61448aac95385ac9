// Chart of the three-star win rate over time, with one row per grade.

/** @import { Progress, SkillSegment } from "../messages.js" */

import { createElement } from "../dom.js";
import { capitalizeFirstLetter, formatCount, formatDate } from "../format.js";
import { createDiv, createSection } from "./components.js";

/** @param {Progress[]} progress */
export const createSkillChart = (progress) =>
  progress.length > 0 &&
  createSection("Three-star wins over time", ...progress.map(createGradeRow));

/** @param {SkillSegment} segment */
const describeSegment = ({ clean_win_count, game_count, date }) =>
  `${clean_win_count} of ${game_count} up to ${formatDate(date)}`;

/** @param {Progress} progress */
function createGradeRow({ grade, segments }) {
  const totalGameCount = segments.reduce((sum, { game_count }) => sum + game_count, 0);
  const label = `Three stars, ${grade}: ${segments.map(describeSegment).join("; ")}.`;
  const name = createElement("b", {}, capitalizeFirstLetter(grade));
  const count = createElement("small", {}, formatCount(totalGameCount, "game"));
  const bars = createDiv("chart-bars", ...segments.map(createSegmentBar));
  const attributes = { class: "chart", role: "img", "aria-label": label };
  return createElement("div", attributes, createDiv("row-label", name, count), bars);
}

/** The bar width is proportional to `game_count`. @param {SkillSegment} segment */
function createSegmentBar(segment) {
  const percent = Math.round((100 * segment.clean_win_count) / segment.game_count);
  const title = describeSegment(segment);
  const bar = createElement("small", { title }, `${percent}%`, createElement("i"));
  bar.style.flexGrow = String(segment.game_count);
  bar.style.setProperty("--bar-fraction", String(percent / 100));
  return bar;
}
