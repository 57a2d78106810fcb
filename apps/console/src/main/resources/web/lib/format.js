// Times and numbers as people read them.

import { h } from "./dom.js";

/** @type {[string, number][]} */
const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

/**
 * The largest unit and the next, as in "2 h 5 min".
 * @param {number} seconds
 */
export function duration(seconds) {
  let left = Math.max(0, Math.round(seconds));
  const amounts = UNITS.map(([unit, size]) => {
    const amount = Math.floor(left / size);
    left %= size;
    return amount > 0 ? `${amount} ${unit}` : "";
  });
  const first = amounts.findIndex(Boolean);
  const shown = amounts.slice(first, first + 2);
  return shown.join(" ").trim() || "0 s";
}

/**
 * "in 5 min" or "5 min ago", with the exact time as its tooltip.
 * @param {string} time
 */
export function relative(time) {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const size = Math.abs(seconds);
  const span = duration(size < 60 ? size : Math.round(size / 60) * 60);
  const text = seconds > 0 ? `in ${span}` : `${span} ago`;
  return h("time", { datetime: time, title: new Date(time).toLocaleString() }, text);
}

/** @param {string} time */
export function absolute(time) {
  const text = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  return h("time", { datetime: time, title: time }, text);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} address
 * @param {number | null} port
 */
export function endpoint(address, port) {
  if (port === null) {
    return address;
  }
  return address.includes(":") ? `[${address}]:${port}` : `${address}:${port}`;
}

/**
 * As in "1.25 MB".
 * @param {number} bytes
 */
export function byteSize(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}

/**
 * As in "9.57 Mbit/s".
 * @param {number} kbps
 */
export function bitRate(kbps) {
  return byteSize(1000 * kbps)
    .replace("B", "bit/s")
    .replace(" ", "\u00a0");
}
