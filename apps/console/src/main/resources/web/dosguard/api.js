// dosguard's REST API.

/** @import { List } from "../lib/rest.js" */
import { liveChart } from "../lib/chart.js";
import { get, list } from "../lib/rest.js";

export const BASE = "/onos/dosguard";

/** @typedef {Record<string, string | number>} Fields */
/** @typedef {{start: string, flows: number, load: number}} Window */

/**
 * @typedef {object} Status
 * @property {number} mitigations
 * @property {boolean} pressure
 * @property {{observeOnly: boolean, windowMillis: number}} settings
 * @property {string[]} warnings
 * @property {Window[]} windows
 */

/**
 * @typedef {object} Sender
 * @property {string} port
 * @property {string | null} mac
 * @property {number} load
 * @property {number} burst
 * @property {number} threshold
 * @property {number} sustained
 * @property {number} sustainedThreshold
 * @property {string | null} mitigation
 */

/**
 * @typedef {object} Incident
 * @property {string} id
 * @property {string} port
 * @property {"meter" | "drop"} action
 * @property {string} signal
 * @property {boolean} observed
 * @property {boolean} active
 * @property {string} started
 * @property {string | null} endedBy
 * @property {number} rate
 * @property {number} count
 * @property {number} threshold
 * @property {number} packets
 * @property {Fields[]} fields
 * @property {Fields[]} samples
 * @property {{effect: string, priority: number, match: Fields}[]} rules
 */

/** @type {List<Sender>} */
export const senders = list(`${BASE}/senders`, "senders", (one) => `${one.port} ${one.mac}`);

/** @type {List<Incident>} */
export const incidents = list(`${BASE}/incidents`, "incidents", (one) => one.id);

/** @returns {Promise<Status>} */
export function loadStatus() {
  return get(`${BASE}/status`);
}

export function loadChart() {
  return liveChart(`${BASE}/charts/load`, { utcOffset: -new Date().getTimezoneOffset() });
}
