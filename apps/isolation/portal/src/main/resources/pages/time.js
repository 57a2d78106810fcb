// Times and durations in words.
import { now } from "./store.js";

const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });
const CHOICES = [900, 1800, 3600, 2 * 3600, 4 * 3600, 8 * 3600, 86_400, 7 * 86_400, 30 * 86_400];

/**
 * Such as "1 hour 30 minutes".
 * @param {number} seconds
 */
export function duration(seconds, parts = 2) {
  const words = [];
  for (const [unit, size] of UNITS) {
    const count = Math.floor(seconds / size);
    if (count) words.push(`${count} ${unit}${count > 1 ? "s" : ""}`);
    seconds %= size;
  }
  return words.slice(0, parts).join(" ");
}

/**
 * The durations on offer under a limit, which is itself one of them.
 * @param {number} maxSeconds
 */
export function choices(maxSeconds) {
  const short = maxSeconds <= 1800 ? [60, 300] : [];
  return [...short, ...CHOICES].filter((seconds) => seconds < maxSeconds).concat(maxSeconds);
}

/** @param {string} time */
export function secondsLeft(time) {
  return Math.max(0, Math.round((Date.parse(time) - now()) / 1000));
}

/** @param {string} time */
export function countdown(time) {
  const left = secondsLeft(time);
  if (left >= 86_400) return duration(left - (left % 3600));
  const two = (/** @type {number} */ number) => String(Math.floor(number)).padStart(2, "0");
  return `${left >= 3600 ? `${Math.floor(left / 3600)}:` : ""}${two((left / 60) % 60)}:${two(left % 60)}`;
}

/** @param {string} time */
export function secondsSince(time) {
  return Math.floor((now() - Date.parse(time)) / 1000);
}

/** @param {string} time */
export function ago(time) {
  const words = secondsSince(time) < 10 ? "just now" : `${duration(secondsSince(time), 1)} ago`;
  return words.replaceAll(" ", "\u00a0");
}

/**
 * A time of day, with its date unless that is today.
 * @param {string} time
 */
export function clock(time) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date(now()).toDateString();
  /** @type {Intl.DateTimeFormatOptions} */
  const day = isToday ? {} : { month: "short", day: "numeric" };
  return date.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
}
