// Formats text, numbers, dates and durations.

/** @param {string} text */
export const capitalizeFirstLetter = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const formatCount = (count, noun) =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} count */
export const formatNumber = (count) => count.toLocaleString("en-GB");

/** @param {number} bytes */
export const formatMebibytes = (bytes) => `${bytes / 2 ** 20} MiB`;

/**
 * @param {string} day Date as YYYY-MM-DD.
 * @param {Intl.DateTimeFormatOptions} options
 */
export const formatDate = (day, options = { dateStyle: "medium" }) =>
  new Date(day).toLocaleDateString("en-GB", { ...options, timeZone: "UTC" });

/** @param {number | null} seconds */
export function formatDuration(seconds) {
  if (seconds === null) return "–";
  /** @param {number} count */
  const formatTwoDigits = (count) => String(Math.floor(count) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  const minutes = hours ? `${hours}:${formatTwoDigits(seconds / 60)}` : Math.floor(seconds / 60);
  return `${minutes}:${formatTwoDigits(seconds)}`;
}

/** Returns the date in the local time zone, as YYYY-MM-DD. */
export function getLocalDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
